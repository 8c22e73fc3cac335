import type { Analysis } from '../analysis/types.ts';
import type { Policy } from '../policy/policy.ts';
import type { Reason } from '../policy/reason.ts';
import type { SandboxSettings } from '../policy/sandbox.ts';
import type { Mode } from './records.ts';

/** The launcher's socket to the library: one line of JSON in, and a line for each `RunRecord` out. */
export const HOST_FD = 3;

export interface LibraryRequest {
  readonly source: string;
  readonly mode: Mode;
  readonly timeout?: number;
  readonly lock?: 'strict';
  readonly sandbox?: SandboxSettings;
  readonly user?: string;
  readonly analysis?: Analysis;
  readonly policy?: Policy;
  readonly onAsk?: 'refuse' | 'run';
  readonly approved?: readonly Reason[];
}
