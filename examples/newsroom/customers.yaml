# A runtime skill: tickmark skills mount customers.yaml
id: customers
version: 1
requires:
  search: { mode: read, tool: filing_search_tool }
routes:
  - name: concentration
    patterns: ['customer check (?:for|on) {companies}']
    action:
      name: search
      input: { query: customer concentration, companies: '{companies}', limit: 1 }
    reply: "{result.items.0.content}\n\n{result.items.0.source}"
