import type { ProgramSpec } from '../../spec.ts';
import { COMPANION_SPECS } from './companions.ts';
import { GH } from './forges/gh.ts';
import { GLAB } from './forges/glab.ts';
import { GIT } from './git.ts';

export const GIT_SPECS: readonly ProgramSpec[] = [GIT, GH, GLAB, ...COMPANION_SPECS];
