topic: Liquidity
measures:
  runway: { label: Cash to the year's burn, unit: ratio, formula: cash_and_investments / -free_cash_flow }
rules:
  current_ratio:
    label: Short-term cover
    for: [other]
    passes: current_ratio >= 1
    related: [current_ratio, quick_ratio, cash_ratio, working_capital, current_assets, current_liabilities]
  debt_due:
    label: Cash for debt due
    for: [other]
    when: short_term_debt > 0
    passes: cash_and_investments >= short_term_debt
    related: [cash, cash_and_investments, short_term_debt]
  self_funding:
    label: Self-funding
    for: [other]
    passes: free_cash_flow > 0
    related: [free_cash_flow, fcf_margin]
  cash_runway:
    label: Cash runway
    for: [other]
    when: operating_cash_flow < 0
    passes: runway >= 2
    related: [cash_and_investments, operating_cash_flow, free_cash_flow]
  deposit_funding:
    label: Deposit funding
    for: [bank]
    passes: loan_to_deposit <= 100%
    related: [loans, deposits, loan_to_deposit]
