import type { Ending } from './stops.ts';

/** One exec of a file that exists. */
export interface Exec {
  /** The file as the caller named it, made absolute. */
  readonly path: string;
  /** That name as it was given, which a script gets as `$0`. */
  readonly spelling?: string;
  /** The real path of the very file that is verified to have been loaded. */
  readonly file: string;
  /** Differs for any other file, and for this one once it has changed. */
  readonly version?: string;
  readonly argv: readonly string[];
  readonly cwd: string;
  /** The new environment as `NAME=value` entries, each ended by NUL. */
  readonly environ: string;
}

/** What one process may start. Inherited over fork and replaced at exec. */
export interface Scope<V> {
  /** May be called more than once for one exec. */
  judge(exec: Exec): V;
}

export interface Verdict<V> {
  /** Present when the exec must fail. */
  readonly refusal?: unknown;
  readonly next: Scope<V>;
}

/** An exec that took place or was refused. One that failed by itself is not reported. */
export interface Sighting<V> {
  readonly pid: number;
  readonly ppid: number;
  readonly exec: Exec;
  /** Missing when the kernel hid the new program from the supervisor, which refuses it unjudged. */
  readonly verdict?: V;
  /** Refused after the kernel had loaded it, and so by SIGKILL before its first instruction rather than by EPERM. */
  readonly killed: boolean;
}

/** Something that cannot work under a tracer has been tried. */
export type Limitation = { readonly kind: 'second-tracer' } | { readonly kind: 'setuid'; readonly path: string };

/** Told of whole processes, never of threads. */
export interface ProcessObserver {
  onFork(parent: number, child: number): void;
  onExit(pid: number, ending: Ending): void;
}

export interface Observer<V> {
  readonly processes?: ProcessObserver;
  /** The process waits until this returns. */
  onExec(sighting: Sighting<V>): void;
  onLimitation(limitation: Limitation): void;
}
