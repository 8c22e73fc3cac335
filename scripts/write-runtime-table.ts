import { writeFileSync } from 'node:fs';
import { RUNTIME_TABLE, runtimeTable } from './runtime-table.ts';

writeFileSync(new URL(`../${RUNTIME_TABLE}`, import.meta.url), await runtimeTable());
