import type { ProgramSpec } from '../../spec.ts';

export const GIT_SPECS: readonly ProgramSpec[] = [];
