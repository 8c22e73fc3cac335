import { EXECUTION_GUARDS } from './execution/index.ts';
import { FILESYSTEM_GUARDS } from './filesystem/index.ts';
import { GIT_GUARDS } from './git/index.ts';
import type { Guard } from './guard.ts';
import { PROCESS_GUARDS } from './processes.ts';
import { REGISTRY_GUARDS } from './registry.ts';
import { SECRET_GUARDS } from './secrets/index.ts';
import { SERVICE_GUARDS } from './services/index.ts';

/** The catalogue: one spread for each family, in the order that `guard guards list` and the docs show them. */
export const GUARDS: readonly Guard[] = [
  ...EXECUTION_GUARDS,
  ...SECRET_GUARDS,
  ...FILESYSTEM_GUARDS,
  ...PROCESS_GUARDS,
  ...GIT_GUARDS,
  ...SERVICE_GUARDS,
  ...REGISTRY_GUARDS,
];
