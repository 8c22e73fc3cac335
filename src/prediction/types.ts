/** One `execve` of a file that exists, as the supervisor saw it. */
export interface Exec {
  /** The file as the caller named it, made absolute. */
  readonly path: string;
  readonly argv: readonly string[];
  readonly cwd: string;
  /** The new environment as `NAME=value` entries, each ended by NUL. */
  readonly environ: string;
}

export type ExecStatus = 'predicted' | 'open' | 'unpredicted' | 'denied';

/** What one process may start. Inherited over fork and replaced at exec. */
export interface Scope {
  judge(exec: Exec): Verdict;
}

export interface Verdict {
  readonly status: ExecStatus;
  /** Present when the exec must fail. */
  readonly refusal?: Refusal;
  /** The scope of the new program. */
  readonly next: Scope;
  /** The invocation of the run's analysis that predicted it. */
  readonly invocation?: number;
}

export interface Refusal {
  /** `unpredicted`, or the id of the rule or guard. */
  readonly id: string;
  readonly why: string;
  readonly instead: string;
}
