import type { Invocation } from '../../analysis/types.ts';
import { matchesGlob } from '../../programs/glob.ts';
import { findSpec } from '../../programs/registry.ts';
import { showWord } from '../../programs/word.ts';
import { parentOf } from '../guards/flows.ts';
import type { Match, Scene } from '../guards/guard.ts';
import type { Permission, PermissionList } from '../policy.ts';
import { CommandPattern, isInstalled } from './command.ts';

export interface PermissionMatch extends Permission {
  readonly match: Exclude<Match, 'no'>;
}

interface Entry extends Permission {
  readonly globs: readonly string[];
  /** The same pattern as a rule's `command`, which knows every spelling of an option. */
  readonly command: CommandPattern | undefined;
}

/** Assignments that an allow pattern may look past: they change only how output looks. */
const COSMETIC_VARIABLE = /^(LANG|LC_\w+|TZ|TERM|NO_COLOR|FORCE_COLOR)$/;

/** Claude Code's prefix rules never cover these. */
const NOT_BY_PREFIX = /^(watch|setsid|ionice|flock)\b|^find\b.* -(exec|delete)/s;

/** opencode and aictrl do not check these. */
const UNCHECKED = /^(cd|pushd|popd|export|declare|typeset|local|readonly|unset|\[\[?)$/;

/** A list of opencode's, aictrl's or Claude Code's patterns. */
export class CompiledPermissions {
  readonly dialect: PermissionList['dialect'];
  private readonly entries: readonly Entry[];

  constructor({ dialect, entries }: PermissionList) {
    this.dialect = dialect;
    this.entries = entries.map((entry) => ({
      ...entry,
      globs: toGlobs(this.normalize(entry.pattern), dialect),
      command: toCommand(entry.pattern),
    }));
  }

  /** The last entry that matches, and the later deny and ask entries that may. */
  match(invocation: Invocation, scene: Scene): PermissionMatch[] {
    if (this.dialect === 'opencode' && isUnchecked(invocation)) {
      return [{ pattern: invocation.program, decision: 'allow', match: 'yes' }];
    }
    const written = writtenForms(invocation, scene).map((text) => this.normalize(text));
    const resolved = [...written, ...resolvedForms(invocation).map((text) => this.normalize(text))];
    const found: PermissionMatch[] = [];
    for (const entry of this.entries.toReversed()) {
      const { pattern, decision } = entry;
      const match =
        decision === 'allow' ? this.covers(entry, written, invocation) : catches(entry, resolved, invocation);
      if (match !== 'no') found.push({ pattern, decision, match });
      if (match === 'yes') break;
    }
    return found;
  }

  private covers({ globs, pattern }: Entry, texts: readonly string[], invocation: Invocation): Match {
    const namesPath = /^\S*\//.test(pattern);
    if (!namesPath && !isInstalled(invocation)) return 'no';
    const byPrefix = this.dialect === 'claude' && pattern.includes('*');
    return texts.some((text) => fits(globs, text) && !(byPrefix && NOT_BY_PREFIX.test(text))) ? 'yes' : 'no';
  }

  private normalize(text: string): string {
    return this.dialect === 'opencode' ? text.replaceAll('\\', '/') : text;
  }
}

function catches({ globs, command }: Entry, texts: readonly string[], invocation: Invocation): Match {
  return texts.some((text) => fits(globs, text)) ? 'yes' : (command?.catches(invocation) ?? 'no');
}

function fits(globs: readonly string[], text: string): boolean {
  return globs.some((glob) => matchesGlob(glob, text));
}

function isUnchecked({ kind, program }: Invocation): boolean {
  return kind === 'redirect' || (kind === 'builtin' && UNCHECKED.test(program));
}

/** A final ` *` is optional. Only opencode has `?`, and neither has classes or escapes. */
function toGlobs(pattern: string, dialect: PermissionList['dialect']): string[] {
  const glob = pattern.replace(dialect === 'opencode' ? /[[\]()\\]/g : /[?[\]()\\]/g, '\\$&');
  return glob.endsWith(' *') ? [glob, glob.slice(0, -2)] : [glob];
}

/** `git push * -f*` is `git push -f`. Patterns that say more than words, then options, have no such form. */
function toCommand(pattern: string): CommandPattern | undefined {
  const [, words, rest = ''] = /^(\w[\w.-]*(?: \w[\w:.-]*)*)((?: \*| \*?--?\w[\w-]*\*?)+)$/.exec(pattern) ?? [];
  if (words === undefined || !rest.endsWith('*')) return undefined;
  // `git -c *` is about git's own option, not a subcommand's.
  if (rest.startsWith(' -') && findSpec(words)?.subcommands) return undefined;
  return new CommandPattern(words + rest.replaceAll('*', ''));
}

function writtenForms(invocation: Invocation, { analysis }: Scene): string[] {
  const { argv, env, text } = invocation;
  // What a wrapper runs shares the wrapper's text, and must not be allowed by the wrapper's pattern.
  const forms = text === '' || parentOf(invocation, analysis)?.text === text ? [] : [text];
  if (Object.keys(env).every((name) => COSMETIC_VARIABLE.test(name))) forms.push(argv.map(showWord).join(' '));
  return forms;
}

function resolvedForms({ program, argv, subcommands, options, operands }: Invocation): string[] {
  const spelled = options.map(({ name, value }) => (value === undefined ? name : `${name} ${showWord(value)}`));
  const args = argv.slice(1).map(showWord);
  // Each option before the subcommand could have been the first.
  const leadingOptions = args.slice(0, Math.max(0, args.indexOf(subcommands[0] ?? '')));
  return [
    [program, ...args],
    [program, ...subcommands, ...operands.map(showWord)],
    [program, ...subcommands, ...spelled, ...operands.map(showWord)],
    ...leadingOptions.map((_, at) => [program, ...args.slice(at, at + 2), ...subcommands]),
  ].map((words) => words.join(' '));
}
