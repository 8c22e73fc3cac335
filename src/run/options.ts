import type { Readable } from 'node:stream';
import type { Analysis, Environment } from '../analysis/types.ts';
import type { Policy } from '../policy/policy.ts';
import type { Reason } from '../policy/reason.ts';
import type { SandboxSettings } from '../policy/sandbox.ts';
import type { ExecRecord, Mode } from './records.ts';

export interface RunOptions {
  /** Holds the command to this prediction instead of its own. */
  readonly analysis?: Analysis;
  /** `recommended` when unset. */
  readonly policy?: Policy;
  /** For an ask that no exec can settle; `refuse` when unset. */
  readonly onAsk?: 'refuse' | 'run';
  /** The `obstacles` of an earlier run that a person has since approved. Only asks can be. */
  readonly approved?: readonly Reason[];
  readonly cwd?: string;
  /** The whole environment; this process's when unset. */
  readonly env?: Environment;
  /** Standard input, which is otherwise empty. */
  readonly input?: string | Uint8Array | Readable;
  /** Milliseconds after which the whole tree is killed. */
  readonly timeout?: number;
  /** Kills the whole tree. The run then resolves with `aborted`. */
  readonly signal?: AbortSignal;
  readonly mode?: Mode;
  /** Refuses what is neither predicted nor in `.guard/lock.json`. */
  readonly strict?: boolean;
  /** Confines files and TCP with Landlock, by what is predicted. */
  readonly sandbox?: boolean | Omit<SandboxSettings, 'enabled'>;
  /** For root: the account that runs the command. */
  readonly user?: string;
  /** An error thrown by one of these three ends the run and rejects it. */
  readonly onExec?: (exec: ExecRecord) => void;
  readonly onStdout?: (chunk: Uint8Array) => void;
  readonly onStderr?: (chunk: Uint8Array) => void;
  /** `false` leaves `stdout`, `stderr` and `execs` empty, for a run that is only streamed. */
  readonly buffer?: boolean;
}

export interface RunResult {
  /** As `guard run` would exit; `null` when a signal ended the command. */
  readonly exitCode: number | null;
  readonly signal: string | null;
  /** As UTF-8, without a final newline. `onStdout` has the exact bytes. */
  readonly stdout: string;
  readonly stderr: string;
  /** Why the policy refused the command before it started; empty when it started. */
  readonly obstacles: readonly Reason[];
  /** The decision's entry in the log, for `guard why`. */
  readonly logId?: string;
  readonly execs: readonly ExecRecord[];
  /** The number of refused execs, or 1 for a command that was refused whole. */
  readonly refused: number;
  /** Why a debugger or a setuid program failed. */
  readonly notices: readonly string[];
  readonly timedOut: boolean;
  readonly aborted: boolean;
}

export function validate(source: unknown, { mode, timeout, onAsk, sandbox }: RunOptions): void {
  if (typeof source !== 'string') throw new TypeError(`The command must be a string, not ${typeof source}.`);
  if (source.includes('\0')) throw new TypeError('The command must not contain a NUL, which Bash cannot be given.');
  if (mode !== undefined && mode !== 'enforce' && mode !== 'audit') {
    throw new TypeError(`The \`mode\` option must be 'enforce' or 'audit', not '${mode}'.`);
  }
  if (onAsk !== undefined && onAsk !== 'refuse' && onAsk !== 'run') {
    throw new TypeError(`The \`onAsk\` option must be 'refuse' or 'run', not '${onAsk}'.`);
  }
  const paths = typeof sandbox === 'object' && sandbox ? [sandbox.allowRead ?? [], sandbox.allowWrite ?? []] : [];
  if (!paths.every((list) => Array.isArray(list) && list.every((path) => typeof path === 'string' && path !== ''))) {
    throw new TypeError('`allowRead` and `allowWrite` in the `sandbox` option must be lists of paths.');
  }
  if (timeout !== undefined && !(Number.isFinite(timeout) && timeout > 0)) {
    throw new TypeError(`The \`timeout\` option must be a positive number of milliseconds, not ${timeout}.`);
  }
}
