import { z } from 'zod';
import { CompanyProfile, DataOrigin } from './companies.ts';
import { CompanyRef } from './financial-metrics.ts';
import type { ToolContract } from './tools.ts';

export const companyProfileTool = {
  mode: 'read',
  description:
    "A company's record at the SEC: name, tickers, exchange, industry, address, state of incorporation, fiscal year " +
    'end, filer status and former names.',
  input: z.strictObject({ company: CompanyRef }),
  output: z.object({ profile: CompanyProfile, origin: DataOrigin }),
} satisfies ToolContract;
