import type { Invocation } from '../../analysis/types.ts';
import type { Decision } from '../../policy/policy.ts';
import { subcommandsOf } from '../../programs/read-argv.ts';
import { findSpec } from '../../programs/registry.ts';
import type { CommandSpec } from '../../programs/spec.ts';
import { isKnown } from '../../programs/word.ts';

/** One line of the log. It holds the structure of a command, and none of its text. */
export interface LogEntry {
  readonly version: 1;
  readonly id: string;
  /** Milliseconds since 1970. */
  readonly time: number;
  /** The runtime whose hook was called, or `run`. */
  readonly source: string;
  /** A decision on a whole command, or the refusal of one exec in it. */
  readonly stage: 'command' | 'exec';
  readonly decision: Decision;
  /** It was refused, or put to a person at a runtime's prompt. */
  readonly blocked: boolean;
  readonly cwd: string;
  /** The outline of each program. */
  readonly programs: readonly string[];
  readonly reasons: readonly LoggedReason[];
  /** Objections that a nap or a pass set aside. */
  readonly waived?: readonly string[];
  /** For a block: a salted hash by which `allow-once` knows the command again. */
  readonly fingerprint?: string;
}

export interface LoggedReason {
  readonly id: string;
  readonly decision: 'ask' | 'deny';
  /** The outline of the program that it objects to. */
  readonly program?: string;
}

const MAX_WORDS = 16;
const MAX_NAME = 64;

/** Like `shape`, but only with names that a spec or the disk has: a mistyped word could be a password. */
export function outlineOf({
  kind,
  parent: starter,
  program,
  identity,
  subcommands,
  options,
  operands,
}: Invocation): string {
  if (kind === 'redirect') return '<redirection>';
  const spec = findSpec(program);
  const isTool = kind === 'embedded' && starter === undefined;
  const isNamed = spec !== undefined || identity.file !== undefined || kind === 'builtin' || isTool;
  const words = [isNamed ? program.slice(0, MAX_NAME) : kind === 'hole' ? '<dynamic>' : '<program>'];
  let parent: CommandSpec | undefined = spec;
  for (const name of subcommands) {
    parent = parent && subcommandsOf(parent).get(name)?.[1];
    words.push(parent ? name : '<subcommand>');
  }
  words.push(...new Set(options.map(({ name, unlisted }) => (unlisted || !spec ? '<option>' : name))));
  words.push(...operands.slice(0, MAX_WORDS).map((word) => (isKnown(word) ? '<arg>' : '<dynamic>')));
  return words.slice(0, MAX_WORDS).join(' ') + (words.length > MAX_WORDS ? ' …' : '');
}
