import type { ProgramSpec } from '../../spec.ts';
import { GUARD_SPECS } from './guard.ts';
import { RUNTIME_SPECS } from './runtimes.ts';

export const ASSISTANT_SPECS: readonly ProgramSpec[] = [...GUARD_SPECS, ...RUNTIME_SPECS];
