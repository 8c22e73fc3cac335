import type { ArgvSubject, BashStart, Environment, Finding } from '../analysis/types.ts';
import type { Clearance } from '../policy/clearance.ts';
import type { FileSystem } from '../programs/file-system.ts';
import type { ProgramSpec } from '../programs/spec.ts';
import type { Lock, Step } from './lock/lock.ts';

/** One `execve` of a file that exists, as the supervisor saw it. */
export interface Exec {
  /** The file as the caller named it, made absolute. */
  readonly path: string;
  /** That name as it was given, which a script gets as `$0`. */
  readonly spelling?: string;
  /** Its real path, as the supervisor will verify it. It outranks `path`, whose links can change meanwhile. */
  readonly file?: string;
  /** Differs for any other file, and for this one once it has changed. */
  readonly version?: string;
  readonly argv: readonly string[];
  readonly cwd: string;
  /** The new environment as `NAME=value` entries, each ended by NUL. */
  readonly environ: string;
}

export type ExecStatus = 'predicted' | 'open' | 'unpredicted' | 'denied';

/** What one process may start. Inherited over fork and replaced at exec. */
export interface Scope {
  /** Never throws: an exec that cannot be judged is refused. */
  judge(exec: Exec): Verdict;
}

export interface Verdict {
  readonly status: ExecStatus;
  /** Present when the exec must fail. */
  readonly refusal?: Refusal;
  /** The scope of the new program. */
  readonly next: Scope;
  /** The invocation of the run's analysis that predicted it, or the first of several that are alike. */
  readonly invocation?: number;
  /** For an unpredicted exec, the hole that warned of it. */
  readonly finding?: Finding;
  /** Its place in the lock, when there is one. */
  readonly step?: Step;
}

export interface Refusal {
  /** `unpredicted`, or the id of the rule or guard. */
  readonly id: string;
  readonly why: string;
  readonly instead: string;
}

export interface PredictionSettings {
  /** `audit` lets unpredicted execs run. The policy holds in both. */
  readonly mode: 'enforce' | 'audit';
  readonly clearance: Clearance;
  /** Where, and with what environment, the command starts. */
  readonly cwd: string;
  readonly env: Environment;
  /** Gives a view of the files as they are now. */
  readonly files: () => FileSystem;
  /** What was analysed, when that is an argument vector and not `analysis.source`. */
  readonly argv?: ArgvSubject;
  readonly bash?: BashStart;
  readonly lock?: Lock;
  readonly specs?: readonly ProgramSpec[];
}
