import type { Guard } from '../guard.ts';
import { FORGE_GUARDS } from './forge.ts';
import { HISTORY_GUARDS } from './history.ts';
import { METADATA_GUARD } from './metadata.ts';
import { PUSH_GUARDS } from './pushes.ts';
import { UNCOMMITTED_GUARDS } from './uncommitted.ts';

export const GIT_GUARDS: readonly Guard[] = [
  ...UNCOMMITTED_GUARDS,
  ...PUSH_GUARDS,
  ...HISTORY_GUARDS,
  METADATA_GUARD,
  ...FORGE_GUARDS,
];
