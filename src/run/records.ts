import type { Finding, ScopeKind } from '../analysis/types.ts';
import type { Decision } from '../policy/policy.ts';
import type { Reason } from '../policy/reason.ts';
import type { ExecStatus, Refusal } from '../prediction/types.ts';

/** What a run tells of itself as it goes: a line of `--report`, or a message to the library. */
export type RunRecord = StartRecord | ExecRecord | NoticeRecord | EndRecord;

interface Timed {
  /** Milliseconds since 1970. */
  readonly time: number;
  /** In a report, the programs that have ended since the record before. */
  readonly exits?: readonly Exit[];
}

export interface Exit {
  /** The `id` of the process's last exec. */
  readonly exec: number;
  readonly exitCode: number | null;
  readonly signal?: number;
  readonly time: number;
}

export interface PredictedProgram {
  /** The invocations of the analysis that are alike in this. */
  readonly invocations: readonly number[];
  /** What was not known shows as in `guard explain`. */
  readonly argv: readonly string[];
  readonly scope: ScopeKind;
  readonly origin?: string;
}

export interface StartRecord extends Timed {
  readonly type: 'start';
  /** Of the report's format. */
  readonly version: 1;
  readonly decision: Decision;
  /** Why the command is refused before it starts; empty when it starts. */
  readonly obstacles: readonly Reason[];
  readonly findings: readonly Finding[];
  /** The source, or the argument vector. */
  readonly command: string | readonly string[];
  readonly cwd: string;
  readonly mode: Mode;
  /** In a report. */
  readonly prediction?: readonly PredictedProgram[];
  /** For `guard why`. */
  readonly logId?: string;
}

/** An exec that took place or was refused. That of the Bash which runs the source is not one. */
export interface ExecRecord extends Timed {
  readonly type: 'exec';
  /** In a report, its number from 0, and that of the exec whose program made it, through any subshells. */
  readonly id?: number;
  readonly parent?: number;
  readonly pid: number;
  readonly ppid: number;
  readonly path: string;
  readonly argv: readonly string[];
  readonly cwd: string;
  readonly status: ExecStatus;
  readonly refused: boolean;
  readonly refusal?: Refusal;
  /** Of the refusal, for `guard why`. */
  readonly logId?: string;
  /** Refused by SIGKILL before its first instruction, because it was too late for `EPERM`. */
  readonly killed?: true;
  /** The invocation of the analysis that predicted it. */
  readonly invocation?: number;
  /** For an unpredicted exec, the hole that warned of it. */
  readonly finding?: Finding;
}

/** Something failed because it cannot work under a tracer. */
export interface NoticeRecord extends Timed {
  readonly type: 'notice';
  readonly message: string;
}

export interface EndRecord extends Timed {
  readonly type: 'end';
  /** guard's own exit code; `null` when a signal ended the command. */
  readonly exitCode: number | null;
  readonly signal?: number;
  /** The number of refused execs, or 1 for a command that was refused whole. */
  readonly refused: number;
  readonly timedOut?: true;
  /** Background jobs go on, supervised. Their records follow this one. */
  readonly survivors?: true;
  /** An outer guard supervised the command, and has its execs. */
  readonly nested?: true;
}

/** `audit` lets unpredicted execs run. The policy holds in both. */
export type Mode = 'enforce' | 'audit';
