import type { Analysis, Environment, FileTouch, Finding, Invocation } from '../../analysis/types.ts';
import type { Effect } from '../../programs/effects.ts';
import type { FileSystem } from '../../programs/file-system.ts';
import type { Machine } from './machine.ts';
import type { Target } from './target.ts';

/** A condition matches, does not, or may: an unknown word could make it match. */
export type Match = 'yes' | 'no' | 'maybe';

export interface Guard {
  readonly id: string;
  /** What a definite match does by default. A match that only may be asks. */
  readonly level: 'deny' | 'ask';
  /** The harm, as a phrase that follows the command: "discards uncommitted work". */
  readonly reason: string;
  /** What to do instead, in the imperative. */
  readonly instead: string;
  /** At least three commands that it stops and three near misses that it spares, in the example project. */
  readonly stops: readonly string[];
  readonly spares: readonly string[];
  /** It sees only these programs, separated by `|`, and what has one of `effects`. With neither, it sees all. */
  readonly programs?: string;
  readonly effects?: readonly Effect[];
  /** It judges how invocations are connected, which no single exec shows. */
  readonly overFlows?: true;
  /** A profile may do this: it is where people load their secrets. */
  readonly sparesStartUp?: true;
  /** A system package may do this while it is installed or removed. */
  readonly sparesPackages?: true;
  /** True where only the code around an invocation makes it harmless, so that its exec, seen alone, is to pass too. */
  excuses?(invocation: Invocation, scene: Scene): boolean;
  /** Not called for `--help` or a dry run, unless that has redirections. */
  test?(invocation: Invocation, scene: Scene): Match;
  testFinding?(finding: Finding, scene: Scene): Match;
}

/** Where the command runs. Without a `cwd` the project is `.`; without an environment the home is `~`. */
export interface Setting {
  /** The directory and environment in which the whole command started. */
  readonly start: { readonly cwd: string; readonly env: Environment };
  readonly home: string;
  /** The root of the project in which the command started: the git work tree, or else that directory. */
  readonly project: string;
  readonly tempDirectories: readonly string[];
  readonly fs: FileSystem | undefined;
}

export interface Circumstances {
  /** Directories in which the command itself starts a new git repository, which has no history to lose. */
  readonly newRepositories?: readonly string[];
  /** Invocation 0 is a real exec, seen without the pipeline around it. */
  readonly atExec?: boolean;
  /** What is judged is in a shell's start-up files. */
  readonly isStartUp?: boolean;
  /** What is judged was started by the system's package manager. */
  readonly isPackage?: boolean;
}

/** All that one decision, on a command or on an exec, is made from. */
export interface Scene extends Setting, Circumstances {
  readonly analysis: Analysis;
  readonly machine: Machine;
  /** Kept by `targetOf`, so that each file is located once however many guards ask. */
  readonly targets: Map<FileTouch, Target>;
}
