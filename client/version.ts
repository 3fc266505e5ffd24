import { createRequire } from 'node:module';

export const { version } = createRequire(import.meta.url)('tickmark/package.json') as { version: string };
