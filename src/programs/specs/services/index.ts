import type { ProgramSpec } from '../../spec.ts';

export const SERVICE_SPECS: readonly ProgramSpec[] = [];
