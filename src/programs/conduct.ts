import type { Effect } from './effects.ts';
import type { FileAccess } from './spec.ts';
import type { Word } from './word.ts';

/** What one call of a program does. The spec's data fills it in, and `refine` may change any of it. */
export class Conduct {
  readonly effects: Set<Effect> = new Set();
  files: FileUse[] = [];
  runs: Run[] = [];
  helpers: string[] = [];
  /** Where the code it interprets comes from, for data flow. */
  readonly code: CodeSource[] = [];
  /** Things it may run that cannot be named. They predict nothing. */
  readonly holes: string[] = [];
  /** `inline` is an interpreter held to what its code spells out. */
  scope: 'closed' | 'inline' | 'open' = 'closed';
  harmless = false;
  inert = false;
  /** Its code is a fork bomb. */
  forksWithoutEnd = false;
  /** The directory it moves to first; its files and what it runs are relative to that. */
  directory: Word | undefined;
  /** Its whole standard output, with the final newline, when something is known of it. */
  prints: Word | undefined;

  uses(access: FileAccess, path: Word, details?: Omit<FileUse, 'access' | 'path'>): void {
    this.files.push({ access, path, ...details });
  }

  runsCommand(argv: readonly Word[], setting?: RunSetting): void {
    if (argv.length > 0) this.runs.push({ kind: 'command', argv, ...setting });
  }

  /** `args` become `$1` and on. */
  runsShell(code: Word, setting?: RunSetting & { readonly args?: readonly Word[] }): void {
    this.runs.push({ kind: 'shell', code, ...setting });
  }
}

export interface FileUse {
  readonly access: FileAccess;
  readonly path: Word;
  /** A directory is taken with all that is below it. */
  readonly recursive?: boolean;
  /** Only the files below it that pass some test, as with `find -name x -delete`. */
  readonly selective?: boolean;
  /** For a `write`: the path that it becomes a copy of, or a link to. A move is a copy and a `delete`. */
  readonly copyOf?: Word;
  readonly linkTo?: Word;
  /** For a `delete`: the file lives on under another name. */
  readonly moved?: boolean;
  /** For a `write`: it is made a FIFO. */
  readonly fifo?: boolean;
  /** For a `write` or `edit`: the text put there. */
  readonly text?: Word;
}

export type Run = RunSetting &
  (
    | { readonly kind: 'command'; readonly argv: readonly Word[] }
    | { readonly kind: 'shell'; readonly code: Word; readonly args?: readonly Word[] }
  );

/** How the inner command's world differs from the outer program's. */
export interface RunSetting {
  /** Variables that it sets, or with `undefined` removes. */
  readonly env?: Readonly<Record<string, Word | undefined>>;
  /** What becomes of the rest: `cleared` as by `env -i`, `extended` with unknown names, or `unknown` as by `sudo`. */
  readonly environment?: 'cleared' | 'extended' | 'unknown';
  readonly cwd?: Word;
  /** The inner `argv[0]`, when it is not the command word. */
  readonly argv0?: Word;
  /** It does not get the outer program's standard input. */
  readonly ownStdin?: boolean;
  /** It runs on another machine or in a container: judged, but never exec'd here. */
  readonly remote?: boolean;
  /** It runs with no exec of its own, as a BusyBox applet or `python -m` module does, and lends its scope. */
  readonly inProcess?: boolean;
  /** The file that named it (`package.json`, a git config), when the command's text did not. */
  readonly origin?: string;
  /** It runs only under some condition, as a git hook or a pager does. */
  readonly optional?: boolean;
}

export type CodeSource =
  | { readonly in: 'stdin' }
  | { readonly in: 'word'; readonly word: Word }
  | { readonly in: 'file'; readonly path: Word };
