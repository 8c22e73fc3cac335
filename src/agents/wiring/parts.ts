import type { Site } from '../adapter.ts';

/** Most runtimes let a call through once its hook has timed out, so this is generous. */
export const TIMEOUT_SECONDS = 30;

/** What an adapter needs to describe its wiring. */
export interface Setup extends Site {
  readonly isProject: boolean;
  /** The hook, as an argument vector and as a line for a shell. */
  readonly argv: readonly string[];
  readonly command: string;
  /** The end of that line, by which guard knows its own entries. */
  readonly marker: string;
  /** `guard-bash`, when commands are to go through it. */
  readonly shell?: string;
}

/** One thing that install puts in place and uninstall takes away. With no `value`, guard's is to be absent. */
export type Part = FilePart | EntryPart;

/** A file that is wholly guard's. */
export interface FilePart {
  readonly kind: 'file';
  readonly path: string;
  readonly value: string;
}

/** An entry in the user's JSON or YAML. */
export interface EntryPart {
  /**
   * `item` is in the list at `at`, and `member` is the value there. `shell` is a member that gives way to the
   * user's own. `header` is a member that the file needs, whoever's hooks it holds. `switch` is a member that is
   * guard's by its name alone.
   */
  readonly kind: 'item' | 'member' | 'shell' | 'header' | 'switch';
  readonly path: string;
  readonly at: readonly string[];
  readonly value: unknown;
}

export function jsonFile(path: string, value: unknown): FilePart {
  return { kind: 'file', path, value: `${JSON.stringify(value, null, 2)}\n` };
}
