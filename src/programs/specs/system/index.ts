import type { ProgramSpec } from '../../spec.ts';

export const SYSTEM_SPECS: readonly ProgramSpec[] = [];
