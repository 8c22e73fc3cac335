import type { Call } from './call.ts';
import type { Conduct } from './conduct.ts';
import type { Effect } from './effects.ts';
import type { FileSystem } from './file-system.ts';
import type { Word } from './word.ts';

export interface ProgramSpec extends CommandSpec {
  /** The names it is installed under, separated by `|`. */
  readonly name: string;
}

/** A program, or one of its subcommands. */
export interface CommandSpec extends Traits {
  /**
   * Options, separated by commas. Each lists its spellings, the canonical one last, which may end in `=` (takes a
   * value), `=ROLE`, `==` (takes two) or `[=]` (takes one only if attached). `-NUM` stands for `-5`, and
   * a later entry replaces an earlier one's spelling:
   * `'-r -R --recursive, -t --target-directory=write, --color[=], -NUM -n --lines='`.
   */
  readonly options?: string;
  readonly syntax?: Syntax;
  /** Keys are names separated by `|`, the canonical one first. `*` stands for any name not listed. */
  readonly subcommands?: Readonly<Record<string, CommandSpec>>;
  /** Traits that hold when an option is given. Keys are canonical options separated by `|`. */
  readonly when?: Readonly<Record<string, Traits>>;
  /** Says what data cannot. It runs last, the program's before its subcommand's. */
  readonly refine?: (call: Call, conduct: Conduct, surroundings: Surroundings) => void;
}

/** Effects and helpers add up from program to subcommand to option; for the other traits the last one wins. */
export interface Traits {
  /** A role for each operand, in order; one may end in `...` to repeat: `'read... write'`. Not inherited. */
  readonly operands?: string;
  readonly effects?: readonly Effect[];
  /** `open` when it runs code from files. The default is `closed`: only its helpers and what it is told to run. */
  readonly scope?: 'closed' | 'open';
  /** Names of programs that it starts for its own ends, with any arguments. `*` is a wildcard. */
  readonly helpers?: readonly string[];
  /** Reading or everyday git: fit to be allowed, if its files and what it runs are too. Not inherited. */
  readonly harmless?: boolean;
  /** Directories among its files are taken whole. */
  readonly recursive?: boolean;
  /** It only says what it would do, as with `--dry-run`. `--help` needs no entry. */
  readonly inert?: boolean;
}

/** A subcommand inherits its parent's syntax, field by field. */
export interface Syntax {
  /** Options end at the first operand, as for a wrapper. Implied by the `command` role. */
  readonly optionsFirst?: boolean;
  /** Long options must be spelled in full. By default a unique prefix will do, as with `getopt_long`. */
  readonly noAbbreviations?: boolean;
  /** Go's `flag`: letters do not cluster, and `-name`, `--name` and `-name=value` are alike. */
  readonly singleDash?: boolean;
  /** The parent's options are not accepted after this subcommand, as with git. */
  readonly ownOptionsOnly?: boolean;
  /** No option that the table leaves out can do harm, so an unlisted or unknown one does not cancel `harmless`. */
  readonly anyOption?: boolean;
  /** Every argument is an operand, as for `find` or `dd`; `refine` reads them. */
  readonly noOptions?: boolean;
}

/** What an operand or an option's value is. */
export type Role =
  | 'text'
  | FileAccess
  /** The directory that it moves to first. */
  | 'chdir'
  /** This operand and the rest are a command that it runs. */
  | 'command'
  /** Code that it hands to `sh -c`. */
  | 'shell'
  /** A program that it runs with arguments of its own choosing. */
  | 'program';

/** `list` sees only names and metadata; `write` replaces the contents; `edit` appends or changes them in place. */
export type FileAccess = 'read' | 'list' | 'write' | 'edit' | 'mkdir' | 'delete' | 'permissions';

/** Where the program runs, as far as that is known. */
export interface Surroundings {
  /** Absolute, or relative to the unknown starting directory (`.`) when the caller gave none. */
  readonly cwd: Word;
  /** A variable of the program's environment; `undefined` when it is known to be unset. */
  env(name: string): Word | undefined;
  /** The value that the command itself exported, if it did. Unlike `env`, never unknown for want of an environment. */
  exported(name: string): Word | undefined;
  /** Its standard input when the command supplies it; `undefined` when that is the caller's own. */
  readonly stdin: Word | undefined;
  /** Its standard output goes to another part of the command. If not, what it prints need not be worked out. */
  readonly isOutputRead: boolean;
  /** Missing when the caller gave none, and on another machine. */
  readonly fs: FileSystem | undefined;
  /** A file's text by then: what the command wrote there, or else what the disk holds. Relative to `cwd`. */
  readFile(path: Word): Word | undefined;
  /** An earlier part of the command may have changed files in ways that the analysis did not follow. */
  readonly filesMayHaveChanged: boolean;
}
