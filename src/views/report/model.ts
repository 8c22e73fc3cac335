import type { Decision } from '../../policy/policy.ts';
import type { ExecStatus, Refusal } from '../../prediction/types.ts';

/** One run, as every view shows it. Plain data, whose text is masked and holds no control characters. */
export interface Report {
  /** The lines of the command. */
  readonly command: readonly string[];
  readonly cwd?: string;
  readonly mode?: string;
  readonly decision: Decision;
  /** How the run ended: `exit 0`, `timed out`. */
  readonly outcome: string;
  /** Milliseconds from the first record to the last; 0 when the records have no times. */
  readonly duration: number;
  /** In the order of the tree: each exec is followed by all that it started. */
  readonly execs: readonly Execution[];
  readonly refusals: readonly RefusalGroup[];
  readonly prediction: readonly Prediction[];
  readonly holes: readonly string[];
  /** What a reader must know to trust the rest, such as that the report is cut off. */
  readonly notes: readonly string[];
}

export interface Execution {
  readonly program: string;
  /** Quoted as a person would type it. */
  readonly command: string;
  readonly path: string;
  readonly cwd: string;
  readonly pid: number;
  readonly status: ExecStatus;
  readonly refusal?: Refusal;
  /** An index into `execs`; missing when the command itself started it. */
  readonly parent?: number;
  readonly depth: number;
  readonly descendants: number;
  /** An index into `prediction`. */
  readonly prediction?: number;
  /** Milliseconds into the run. `end` is when its process ended, and is missing when that was not recorded. */
  readonly start: number;
  readonly end?: number;
  /** `exit 1`, `signal 9` or `became make`. */
  readonly outcome?: string;
}

/** Refusals of the same words for the same reason. */
export interface RefusalGroup extends Refusal {
  readonly command: string;
  /** The programs that led to the first, outermost first. */
  readonly under: readonly string[];
  /** The first, as an index into `execs`; missing when the command was refused before it started. */
  readonly exec?: number;
  count: number;
}

export interface Prediction {
  readonly command: string;
  readonly scope: string;
  readonly origin?: string;
  /** How many execs fitted it, refused ones included. */
  count: number;
}
