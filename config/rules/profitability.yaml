topic: Profitability trend
measures:
  margin_change:
    label: Operating margin change
    unit: percent
    formula: operating_margin - prior(operating_margin)
rules:
  profitable:
    label: Profitability
    passes: net_income > 0
    related: [net_margin]
  revenue_trend:
    label: Revenue trend
    passes: revenue >= prior(revenue)
  margin_trend:
    label: Margin trend
    for: [other, utility]
    passes: margin_change >= -2%
    related: [operating_margin, operating_income]
  bank_returns:
    label: Bank returns
    for: [bank]
    passes: return_on_assets >= 0.6%
    related: [return_on_assets, return_on_equity]
  bank_costs:
    label: Bank costs
    for: [bank]
    passes: efficiency_ratio <= 70%
    related: [efficiency_ratio, noninterest_expense]
  insurer_returns:
    label: Insurer's returns
    for: [insurer]
    passes: return_on_equity >= 8%
    related: [return_on_equity]
