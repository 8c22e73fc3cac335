import type { Call } from '../../call.ts';
import type { Conduct } from '../../conduct.ts';
import type { CommandSpec } from '../../spec.ts';
import { isKnown } from '../../word.ts';
import type { GitProcess } from './process.ts';

/** A kind of work for which git may start programs that its configuration names. */
export type Facility =
  | 'pager'
  | 'manual'
  | 'editor'
  | 'sequence-editor'
  /** Compares or updates files: filters, the file system monitor. */
  | 'files'
  | 'diff'
  | 'merge'
  | 'sign'
  | 'trailers'
  | 'patch-mode'
  | 'credentials';

export interface GitCommand extends CommandSpec {
  readonly subcommands?: GitCommands;
  readonly facilities?: readonly Facility[];
  /** The hooks that it, or a git that it starts, may fire, separated by spaces. */
  readonly hooks?: string;
  /** Its table leaves out only options that can do no harm. */
  readonly partialOptions?: boolean;
  /** Options that stand for others, which are then given too: `-D` is `--delete --force`. */
  readonly implies?: Readonly<Record<string, readonly string[]>>;
  /** Says what data cannot. Only the innermost subcommand's is called. */
  readonly detail?: (git: GitProcess) => void;
}

export type GitCommands = Readonly<Record<string, GitCommand>>;

export const WRITES = ['git:write'] as const;

/** Git asks it for a password with arguments of git's own; asked by anyone else, it prints that password. */
export const CREDENTIAL_HELPER = { detail: (git: GitProcess): void => answersGit(git.call, git.conduct) };

export function answersGit({ operands }: Call, conduct: Conduct): void {
  if (operands.includes('get')) conduct.effects.add('secrets:token');
  conduct.harmless = operands.some((operand) => !isKnown(operand) && operand.why === 'program');
}

export const COMMIT_HOOKS = 'pre-commit prepare-commit-msg commit-msg post-commit post-rewrite pre-auto-gc';
export const PATHSPEC_OPTIONS = '--pathspec-from-file=read, --pathspec-file-nul';
export const VERBOSITY = '-q --quiet, -v --verbose, --progress';
