topic: Dilution
measures:
  share_growth:
    label: Diluted share growth
    unit: percent
    formula: diluted_shares / prior(diluted_shares) - 1
rules:
  share_count:
    label: Share count
    passes: share_growth <= 3%
    related: [diluted_shares, basic_shares, shares_outstanding, buybacks, stock_issued]
  stock_pay:
    label: Stock pay
    for: [other]
    passes: stock_compensation_ratio <= 10%
    related: [stock_compensation, stock_compensation_ratio]
