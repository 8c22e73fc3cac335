import type { Guard } from '../guard.ts';
import { INFRASTRUCTURE_GUARDS } from './infrastructure.ts';
import { MACHINE_GUARDS } from './machine.ts';
import { SECRET_STORE_GUARDS } from './secret-stores.ts';
import { STORED_DATA_GUARDS } from './stored-data.ts';

export const SERVICE_GUARDS: readonly Guard[] = [
  ...SECRET_STORE_GUARDS,
  ...INFRASTRUCTURE_GUARDS,
  ...STORED_DATA_GUARDS,
  ...MACHINE_GUARDS,
];
