import type { Environment } from '../analysis/types.ts';
import type { Launcher } from '../supervisor/launcher.ts';

/** What a file in `commands/` exports. */
export interface Command {
  /** Printed for `--help`: usage, options and examples. */
  readonly help: string;
  /** Names that it takes and that its usage lines do not spell out, for shell completion. */
  words?(): readonly string[];
  /** Returns the exit code. A `UsageError` exits 2, and any other error 125. */
  main(args: readonly string[], caller: Caller): number | Promise<number>;
}

/** Whoever typed the command. Use this and not `process`, which may be a detached supervisor's. */
export interface Caller {
  readonly cwd: string;
  readonly env: Environment;
  out(text: string): void;
  err(text: string): void;
  /** The next piece of standard input; empty at its end. Blocks. */
  read(): Buffer;
  isTerminal(fd: 0 | 1 | 2): boolean;
  /** A path from the command line, as this process must spell it. */
  resolve(path: string): string;
  /** Present for the commands that the table marks `launched`. */
  readonly launcher?: Launcher;
}

export class UsageError extends Error {}

/** The pieces of standard input, each as soon as it has come. */
export function* inputOf(caller: Caller): Generator<Buffer> {
  for (let bytes = caller.read(); bytes.length > 0; bytes = caller.read()) yield bytes;
}

export function launcherOf({ launcher }: Caller): Launcher {
  if (!launcher) throw new Error('this command must be started through the guard executable, not through node');
  return launcher;
}
