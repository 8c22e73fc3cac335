import type { ProgramSpec } from '../../spec.ts';
import { GIT } from './git.ts';

export const GIT_SPECS: readonly ProgramSpec[] = [GIT];
