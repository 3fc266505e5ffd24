# What SEC's ticker file does not say about company names. Companies are keyed by ticker.
# Case, spaces and punctuation do not count, and plain shortenings ("Palantir", "Goldman Sachs") need no entry.

# Short, popular and former names of a whole company.
names:
  AAL: [American Airlines]
  AAPL: [Apple, Apple Computer]
  ABT: [Abbott, Abbott Labs]
  ADBE: [Adobe, Adobe Systems]
  ADM: [Archer Daniels]
  AEO: [American Eagle]
  AMZN: [Amazon, Amazon.com]
  ANF: [Abercrombie]
  APD: [Air Products]
  APO: [Apollo, Apollo Global]
  ARM: [Arm Holdings]
  AVGO: [Avago]
  AWK: [American Water]
  AXP: [Amex]
  BABA: [Alibaba]
  BAC: [BofA, Bank of America]
  BBWI: [L Brands]
  BK: [BNY, BNY Mellon, Bank of New York]
  BKNG: [Booking Holdings, Priceline Group]
  BMY: [Bristol Myers, BMS]
  BNS: [Scotiabank]
  BRK-B: [Berkshire]
  BUD: [AB InBev, Anheuser-Busch]
  C: [Citi]
  CAT: [Caterpillar]
  CCL: [Carnival]
  CDNS: [Cadence Design]
  CHTR: [Charter]
  CI: [Cigna]
  CL: [Colgate]
  CM: [CIBC]
  CMG: [Chipotle]
  CNI: [Canadian National, CN Rail]
  COF: [Capital One]
  COP: [Conoco]
  COR: [AmerisourceBergen]
  COST: [Costco]
  CP: [Canadian Pacific, CPKC]
  CRM: [Salesforce.com]
  CSCO: [Cisco]
  CTSH: [Cognizant]
  CVS: [CVS Caremark]
  DAL: [Delta, Delta Airlines]
  DE: [John Deere]
  DELL: [Dell]
  DHI: [D.R. Horton]
  DIS: [Disney]
  DKS: [Dick's]
  DUK: [Duke Energy]
  ED: [Con Edison, ConEd]
  EL: [Estee Lauder]
  ELV: [Anthem]
  EMR: [Emerson]
  ERIC: [Ericsson]
  F: [Ford, Ford Motors]
  FCX: [Freeport]
  FDX: [Federal Express]
  FITB: [Fifth Third]
  FMX: [FEMSA]
  GE: [GE Aerospace]
  GEN: [NortonLifeLock, Symantec]
  GM: [General Motors]
  GOOGL: [Google, Alphabet]
  GS: [Goldman]
  GSK: [GlaxoSmithKline, Glaxo]
  GWW: [Grainger]
  HD: [Home Depot]
  HIG: [Hartford]
  HLT: [Hilton]
  HMC: [Honda]
  HON: [Honeywell]
  HPQ: [HP]
  HSY: [Hershey's]
  INTC: [Intel]
  JBHT: [J.B. Hunt]
  JNJ: [J&J]
  JPM: [JPMorgan, JPMC]
  KHC: [Kraft Heinz]
  KLAC: [KLA-Tencor]
  KO: [Coke, Coca-Cola]
  LLY: [Lilly, Eli Lilly]
  LMT: [Lockheed]
  LNG: [Cheniere]
  LOW: [Lowe's]
  LRCX: [Lam]
  LULU: [Lululemon]
  LUV: [Southwest, Southwest Airlines]
  LYG: [Lloyds]
  MAR: [Marriott]
  MCD: [McDonald's]
  META: [Meta, Facebook]
  MGM: [MGM]
  MNST: [Monster Beverage]
  MRK: [Merck]
  MRSH: [Marsh McLennan]
  MSTR: [MicroStrategy]
  MU: [Micron]
  NEE: [NextEra, FPL Group]
  NOC: [Northrop]
  NU: [Nubank]
  NVO: [Novo]
  NWSA: [News Corp]
  NYT: [New York Times]
  ORCL: [Oracle]
  ORLY: [O'Reilly]
  OXY: [Occidental]
  PANW: [Palo Alto]
  PBR: [Petrobras]
  PDD: [Pinduoduo]
  PEP: [Pepsi]
  PG: [P&G, Procter, Proctor & Gamble]
  PM: [Philip Morris]
  PNC: [PNC Financial]
  RCL: [Royal Caribbean]
  RIO: [Rio Tinto]
  ROST: [Ross Stores]
  RTX: [Raytheon, Raytheon Technologies]
  RY: [RBC, Royal Bank]
  SAN: [Santander, Banco Santander]
  SCHW: [Schwab, Charles Schwab]
  SHEL: [Royal Dutch Shell]
  SJM: [Smucker, Smucker's]
  SLB: [Schlumberger]
  SMCI: [Supermicro]
  SNAP: [Snap Inc, Snapchat]
  SNOW: [Snowflake]
  SO: [Southern Company]
  SPG: [Simon Property, Simon Properties]
  SPGI: [S&P Global]
  STLA: [Fiat Chrysler]
  SYF: [Synchrony]
  T: [AT&T]
  TD: [TD Bank]
  TJX: [TJX]
  TM: [Toyota, Toyota Motors]
  TMO: [Thermo Fisher]
  TMUS: [T-Mobile]
  TPR: [Coach Inc]
  TRV: [Travelers]
  TSLA: [Tesla Motors]
  TSM: [TSMC, Taiwan Semi, Taiwan Semiconductor]
  TSN: [Tyson]
  TTD: [Trade Desk]
  TTWO: [Take-Two]
  TXN: [TI]
  UAA: [Under Armor]
  UAL: [United Airlines, United Continental]
  UBER: [Uber]
  ULTA: [Ulta]
  UNH: [UnitedHealth]
  USB: [U.S. Bancorp, U.S. Bank]
  V: [Visa]
  VRTX: [Vertex Pharma]
  WAB: [Wabtec]
  WBD: [Warner Bros]
  WFC: [Wells Fargo]
  WMT: [Walmart, Wal-Mart Stores]
  XOM: [Exxon]
  XYZ: [Square]
  YUM: [Yum Brands]
  ZM: [Zoom, Zoom Video, Zoom Video Communications]

# Brands that are only a part of a company. They tell the company, and a figure for one comes from its segments.
parts:
  AAPL: [iPhone, iPhones, iPad, iPads, Mac, Macs, MacBook, AirPods, App Store, iCloud]
  ABBV: [Humira, Skyrizi, Rinvoq, Botox]
  ADBE: [Photoshop, Creative Cloud]
  AMZN: [AWS, Amazon Web Services, Whole Foods, Prime Video, Kindle, Alexa, Twitch]
  AVGO: [VMware]
  BKNG: [Booking.com, Priceline]
  BRK-B: [GEICO, BNSF]
  CMCSA: [NBCUniversal, Xfinity]
  CRM: [Tableau, MuleSoft]
  CVS: [Aetna, Caremark]
  DIS: [ESPN, Hulu, Pixar]
  F: [Ford Credit, Ford Pro, Ford Blue]
  GAP: [Old Navy, Banana Republic, Athleta]
  GM: [GM Financial, Chevrolet, Cadillac]
  GOOGL: [YouTube, GCP, Waymo, Android]
  IBM: [Red Hat]
  INTC: [Intel Foundry]
  INTU: [TurboTax, QuickBooks, Credit Karma, Mailchimp]
  LLY: [Mounjaro, Zepbound, Trulicity]
  META: [Instagram, WhatsApp, Reality Labs, Oculus, Family of Apps]
  MRK: [Keytruda, Gardasil]
  MSFT: [Azure, Xbox, LinkedIn, GitHub, Intelligent Cloud]
  NKE: [Jordan Brand]
  NVDA: [GeForce]
  NVO: [Ozempic, Wegovy]
  PEP: [Frito-Lay, Gatorade]
  PG: [Gillette]
  PYPL: [Venmo, Braintree]
  RTX: [Pratt & Whitney, Collins Aerospace]
  SONY: [PlayStation]
  TJX: [TJ Maxx, Marshalls, HomeGoods, Marmaxx]
  TSLA: [Cybertruck, Megapack]
  UBER: [Uber Eats, Uber Freight]
  UNH: [Optum, UnitedHealthcare]
  WBD: [HBO, CNN]
  WMT: [Sam's Club, Flipkart]
  XYZ: [Cash App, Afterpay]
  YUM: [KFC, Taco Bell, Pizza Hut]

# Legal forms, which a name is complete without.
legalForms:
  [
    inc,
    corp,
    co,
    cos,
    ltd,
    plc,
    llc,
    lp,
    nv,
    sa,
    ag,
    se,
    asa,
    ab,
    as,
    a,
    s,
    spa,
    oyj,
    sab,
    de,
    cv,
    new,
    aktiengesellschaft,
  ]

# Trailing words that people drop from a name.
descriptors:
  [
    holding,
    group,
    international,
    worldwide,
    global,
    enterprises,
    industries,
    brands,
    com,
    technologies,
    technology,
    systems,
    solutions,
    software,
    networks,
    communications,
    platforms,
    interactive,
    entertainment,
    labs,
    laboratories,
    pharmaceuticals,
    pharma,
    therapeutics,
    biosciences,
    sciences,
    medical,
    health,
    healthcare,
    financial,
    bancorp,
    bancshares,
    energy,
    resources,
    motors,
    automotive,
    foods,
    stores,
    properties,
    realty,
    trust,
    semiconductor,
    airways,
  ]

# Words that never name a company alone. A ticker among them is written with a dollar sign: $AI.
reserved: [
    # Places
    africa,
    america,
    americas,
    american,
    apac,
    argentina,
    asia,
    asia pacific,
    atlantic,
    australia,
    brazil,
    britain,
    british,
    california,
    canada,
    canadian,
    chile,
    china,
    chinese,
    emea,
    eu,
    europe,
    european,
    france,
    germany,
    greater china,
    hong kong,
    india,
    indonesia,
    ireland,
    israel,
    italy,
    japan,
    korea,
    latam,
    ttm,
    latin america,
    london,
    mexico,
    netherlands,
    new york,
    north america,
    north american,
    pacific,
    russia,
    singapore,
    spain,
    switzerland,
    taiwan,
    texas,
    uk,
    united states,
    us,
    usa,
    vietnam,
    # Jargon
    ad,
    adr,
    ads,
    ai,
    api,
    app,
    arr,
    asp,
    aum,
    cagr,
    capex,
    ceo,
    cfo,
    coo,
    cpi,
    cpu,
    csv,
    cto,
    dcf,
    dei,
    doj,
    dtc,
    eps,
    esg,
    etf,
    ev,
    evs,
    faq,
    fda,
    fed,
    ffo,
    ftc,
    fx,
    fyi,
    gaap,
    gdp,
    gmv,
    gpu,
    hq,
    ifrs,
    iot,
    ip,
    ipo,
    irs,
    it,
    llm,
    lol,
    md,
    nav,
    nyse,
    oem,
    ok,
    pc,
    pe,
    pls,
    plz,
    q2,
    reit,
    roi,
    rpo,
    saas,
    sec,
    sic,
    tam,
    thx,
    tv,
    ty,
    usd,
    vr,
    wacc,
    # Names that listed filers share with better-known firms that are not filers
    aldi,
    bloomberg,
    bosch,
    cargill,
    chase,
    fidelity,
    heinz,
    ikea,
    koch,
    kraft,
    lego,
    liberty,
    mars,
    nationwide,
    samsung,
    stripe,
    vanguard,
  ]
