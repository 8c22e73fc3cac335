import type { ProgramSpec } from '../../spec.ts';

export const TOOLCHAIN_SPECS: readonly ProgramSpec[] = [];
