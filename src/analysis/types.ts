import type { Option } from '../programs/call.ts';
import type { FileUse } from '../programs/conduct.ts';
import type { Effect } from '../programs/effects.ts';
import type { FileSystem } from '../programs/file-system.ts';
import type { ProgramSpec } from '../programs/spec.ts';
import type { Word } from '../programs/word.ts';

export type Environment = Readonly<Record<string, string | undefined>>;

export interface AnalyzeOptions {
  /** The absolute starting directory. Without it, paths stay relative. */
  readonly cwd?: string;
  /** The whole environment: a variable that it lacks is unset. Without it, every variable is unknown. */
  readonly env?: Environment;
  /** A variable that `env` lacks is unknown, as when the command will run in somebody else's shell. */
  readonly partialEnv?: boolean;
  /** Lets the analysis tell programs apart by file, and walk scripts, hooks and configuration. */
  readonly fs?: FileSystem;
  /** The command is under way, so the disk outranks an unknown text that the command was seen to write. */
  readonly filesAreCurrent?: boolean;
  /** More program specs. They outrank the built-in ones. */
  readonly specs?: readonly ProgramSpec[];
  /** How the Bash that runs the source is started, when that is not `bash --norc -c`. */
  readonly bash?: BashStart;
}

export interface BashStart {
  /** Its whole argument vector. The source stands for the string, script or input that this names. */
  readonly argv: readonly string[];
  /** It may take itself for the shell of a remote login, and read `~/.bashrc`. */
  readonly seemsRemote?: boolean;
  /** A person types its commands, so there is no source and it is open. */
  readonly isTyped?: boolean;
  /** Code that an agent's runtime has put around the source. Without an `origin` it counts as the command's own text. */
  readonly wrapper?: { readonly before: string; readonly after: string; readonly origin?: string };
}

export interface Analysis {
  readonly source: string;
  /** In the order met. An invocation's `id` is its index here. */
  readonly invocations: readonly Invocation[];
  readonly findings: readonly Finding[];
  /** Scope of the shell that runs the source: `open` when a file that it sources has holes and its own text has none. */
  readonly scope: 'shell' | 'open';
  /** Variables that the command's own text reads, and that `env` lacks. */
  readonly unsetVariables: readonly string[];
  /** With the `bash` option, what comes before the source: the first `length` invocations, and whether that is all. */
  readonly startUp?: { readonly length: number; readonly hasHoles: boolean };
}

/** Offsets into the source. Code from a string or a file has the span of the words that led to it. */
export interface Span {
  readonly start: number;
  readonly end: number;
}

/** What a process may start. */
export type ScopeKind = 'shell' | 'wrapper' | 'closed' | 'helpers' | 'inline' | 'open';

export interface Invocation {
  readonly id: number;
  /**
   * `program` is exec'd; `embedded` runs inside its parent (a BusyBox applet, `python -m`); `redirect` is a
   * redirection with no simple command of its own; `hole` has a command word that cannot be known.
   */
  readonly kind: 'program' | 'embedded' | 'builtin' | 'redirect' | 'hole';
  /** The name of the file that really runs: `rm` for `/bin/rm` or a link to it. `<dynamic>` when unknown. */
  readonly program: string;
  /** The command word, then the arguments. */
  readonly argv: readonly Word[];
  /** The real `argv[0]`, when `exec -a` or a wrapper sets it. */
  readonly argv0?: Word;
  /** Program, subcommands, sorted canonical options and kinds of operand: `rm --force --recursive <dynamic>`. */
  readonly shape: string;
  readonly subcommands: readonly string[];
  readonly options: readonly Option[];
  readonly operands: readonly Word[];
  readonly operandsBeforeSeparator?: number;
  /** An unknown word may be an option or a subcommand. */
  readonly uncertain: boolean;

  readonly effects: readonly Effect[];
  /** Paths as written, redirections included. `writes` has every change, deletions too. */
  readonly reads: readonly Word[];
  readonly writes: readonly Word[];
  readonly files: readonly FileTouch[];
  /** Its spec calls it harmless, it is the installed program, and the command gave it no variable that loads code. */
  readonly harmless: boolean;
  /** `--help` or a dry run. */
  readonly inert: boolean;

  readonly identity: Identity;
  /** Where it works, after its own `-C`. Relative to `.` when no `cwd` was given. */
  readonly cwd: Word;
  /** Its prefix assignments, and the variables that load code which the command has exported by then. */
  readonly env: Readonly<Record<string, Word>>;
  /** Variables that its arguments expand. */
  readonly variables: readonly string[];
  /** Its standard input, when the command supplies it. */
  readonly stdin?: Word;
  readonly inputs: readonly Flow[];

  readonly scope: ScopeKind;
  readonly helpers: readonly string[];
  /** The invocation whose process starts it; `undefined` for the shell that runs the source. */
  readonly parent?: number;
  /** Programs and builtins that it is run through, outermost first. */
  readonly via: readonly string[];
  /** A `sh -c` that its parent is known to use in some form, or to skip for a simple command. */
  readonly implied?: true;
  /** The script file that this shell runs. Its scope is settled by walking the file again at its exec. */
  readonly script?: Word;
  /** It runs on another machine or in a container. */
  readonly remote: boolean;
  /** `maybe` under an `if`, `case`, `||` or loop; `never` where the analysis holds the branch dead. */
  readonly reach: 'always' | 'maybe' | 'never';
  /** The file whose code names it, when the command's own text does not. */
  readonly origin?: string;
  readonly span: Span;
  /** The simple command that it is part of, as written: in the source, or in the string or file that holds it. */
  readonly text: string;
}

export interface Identity {
  /** The file that the command word names now, links followed. Needs `fs`. */
  readonly file?: string;
  /** The directories searched for a bare name, made absolute; missing when they are not all known. */
  readonly searchPath?: readonly string[];
  /**
   * `system`: under `/usr`, `/bin` and the like, or a bare name with nothing known against it. `user`: in a tool
   * directory of the home. `shadow`: the same, but hiding a system program. `local`: any other file.
   */
  readonly place: 'system' | 'user' | 'shadow' | 'local';
  /** An installed script that stands in for the program, such as `egrep` or a version manager's shim. */
  readonly standIn?: true;
}

export interface FileTouch extends FileUse {
  /** Normalized, absolute when the directory is known, and through any link that the command itself made. */
  readonly resolved: Word;
  /** The shell opens it, not the program. */
  readonly redirect?: true;
}

/** Output of invocation `from` (or a file that it wrote) reaches this one. */
export interface Flow {
  readonly from: number;
  /** `code`: it is run, as a script, an `eval` string, a command word or a program file. */
  readonly into: 'stdin' | 'argument' | 'environment' | 'file' | 'code';
}

export type FindingKind =
  | 'parse-error'
  | 'carriage-return'
  /** The command word is not known. */
  | 'dynamic-command'
  /** Code given to `eval`, a shell, an interpreter or a program's option is not known in full. */
  | 'dynamic-code'
  /** A sourced file could not be read. */
  | 'unread-source'
  /** Code for a shell that is not Bash or sh. */
  | 'foreign-shell'
  /** A function starts copies of itself in the background or in a pipeline, without end. */
  | 'fork-bomb'
  | 'limit';

/** A place where the prediction is incomplete. */
export interface Finding {
  readonly kind: FindingKind;
  readonly message: string;
  readonly span: Span;
  /** The invocation whose process would start what is missed; `undefined` for the shell that runs the source. */
  readonly parent?: number;
  /** The file whose code has it. Such a hole makes that script open, and refuses nothing. */
  readonly origin?: string;
  /** It is on another machine, where no exec can settle it. */
  readonly remote?: true;
}

/** A real exec, or any argument vector that is never parsed as Bash. */
export interface ArgvSubject {
  readonly argv: readonly string[];
  /** The file being exec'd. Without it, `argv[0]` is looked up as Bash would. */
  readonly path?: string;
}
