import { GIT_GUARDS } from './git/index.ts';
import type { Guard } from './guard.ts';
import { REGISTRY_GUARDS } from './registry.ts';
import { SERVICE_GUARDS } from './services/index.ts';

/** The catalogue: one spread for each family, in the order that `guard guards list` and the docs show them. */
export const GUARDS: readonly Guard[] = [...GIT_GUARDS, ...SERVICE_GUARDS, ...REGISTRY_GUARDS];
