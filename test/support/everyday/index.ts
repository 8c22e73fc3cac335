import { BUILD_JOBS } from './builds.ts';
import { GIT_JOBS } from './git.ts';
import type { Job } from './job.ts';
import { INLINE_JOBS, SCRIPT_JOBS, SHELL_JOBS } from './shell.ts';

export const EVERYDAY_JOBS: readonly Job[] = [
  ...SHELL_JOBS,
  ...SCRIPT_JOBS,
  ...INLINE_JOBS,
  ...GIT_JOBS,
  ...BUILD_JOBS,
];
