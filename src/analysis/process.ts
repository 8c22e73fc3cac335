import type { Word } from '../programs/word.ts';
import type { Alternatives } from './state/state.ts';

/** The values that a variable of the environment may have; `undefined` for unset. */
export type Inheritance = (name: string) => Alternatives<Word>;

export type Dialect = 'bash' | 'dash';

export interface ProcessKind {
  readonly isShell: boolean;
  /** It runs a script file. */
  readonly isScript: boolean;
  /** A file's code started it, rather than the command's own text. */
  readonly startedByFile: boolean;
}

/** One predicted process, and what the holes found in or below it do to its scope. */
export class Process {
  private hasOwnHole = false;
  private hasFileHole = false;

  constructor(
    readonly parent: Process | undefined,
    private readonly kind: ProcessKind,
  ) {}

  /** Holes in a file make it open. A shell that merely sources the file stays strict if its own text has holes too. */
  get isOpen(): boolean {
    const { isShell, isScript, startedByFile } = this.kind;
    return this.hasFileHole && (isScript || startedByFile || (isShell && !this.hasOwnHole));
  }

  get isOpenScript(): boolean {
    return this.hasFileHole && this.kind.isScript;
  }

  get isComplete(): boolean {
    return !this.hasOwnHole && !this.hasFileHole;
  }

  noteOwnHole(): void {
    this.hasOwnHole = true;
    this.parent?.noteOwnHole();
  }

  /** Whether a file has had holes so far, which from now on no longer count. */
  takeFileHoles(): boolean {
    const had = this.hasFileHole;
    this.hasFileHole = false;
    return had;
  }

  noteFileHole(): void {
    this.hasFileHole = true;
    if (this.kind.startedByFile && !this.kind.isScript) this.parent?.noteFileHole();
  }
}
