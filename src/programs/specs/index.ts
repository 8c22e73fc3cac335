import type { ProgramSpec } from '../spec.ts';
import { ASSISTANT_SPECS } from './assistants/index.ts';
import { GIT_SPECS } from './git/index.ts';
import { SERVICE_SPECS } from './services/index.ts';
import { SYSTEM_SPECS } from './system/index.ts';
import { TOOLCHAIN_SPECS } from './toolchains/index.ts';

export const BUILT_IN_SPECS: readonly ProgramSpec[] = [
  ...SYSTEM_SPECS,
  ...GIT_SPECS,
  ...TOOLCHAIN_SPECS,
  ...SERVICE_SPECS,
  ...ASSISTANT_SPECS,
];
