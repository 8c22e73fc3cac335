import * as v from 'valibot';
import { matchesGlob } from '../../programs/glob.ts';
import type { Layer } from '../layers.ts';
import { type Decision, type Permission, type PermissionList, RULE_DECISIONS } from '../policy.ts';
import { InvalidEntry, type KeyPath } from './policy-error.ts';
import { ruleDecision, validate } from './schema.ts';

const table = v.record(v.string(), v.unknown());

/** The shell permissions in opencode's, aictrl's or Claude Code's settings; `undefined` for any other file. */
export function readForeign(value: unknown, home: string): Layer | undefined {
  if (typeof value !== 'object' || value === null || !('permission' in value || 'permissions' in value))
    return undefined;
  const other = ['rules', 'guards', 'default', 'permission' in value ? 'permissions' : 'permission'].find(
    (key) => key in value,
  );
  if (other) throw new InvalidEntry([other], `"${other}" cannot share a file with another format's permissions`);
  const { permission, permissions } = value as Record<string, unknown>;
  return 'permission' in value ? readOpencode(permission, home) : readClaude(permissions);
}

function readOpencode(permission: unknown, home: string): Layer {
  const entries: Permission[] = [];
  for (const [tool, patterns] of entriesOf(permission, ['permission'])) {
    if (!matchesGlob(tool, 'bash')) continue;
    for (const [pattern, action] of entriesOf(patterns, ['permission', tool])) {
      const decision = validate(ruleDecision, action, ['permission', tool, pattern]);
      entries.push({ pattern: pattern.replace(/^(~(?=\/|$)|\$HOME)/, () => home), decision });
    }
  }
  return toLayer('opencode', entries, 'allow');
}

/** A lone action stands for the pattern `*`. */
function entriesOf(value: unknown, at: KeyPath): [string, unknown][] {
  if (typeof value === 'string') return [['*', validate(ruleDecision, value, at)]];
  return Object.entries(validate(table, value, at));
}

function readClaude(value: unknown): Layer {
  const permissions = validate(table, value, ['permissions']);
  // Its other settings are not guard's concern, but a list under another name is likely a misspelt one.
  const known: readonly string[] = [...RULE_DECISIONS, 'additionalDirectories'];
  const stray = Object.keys(permissions).find((key) => !known.includes(key) && Array.isArray(permissions[key]));
  if (stray) throw new InvalidEntry(['permissions', stray], `unknown key "${stray}"`);
  // Claude Code checks deny, then ask, then allow: in a list where the last match wins, the other way round.
  const entries = RULE_DECISIONS.flatMap((decision) =>
    validate(v.array(v.string()), permissions[decision] ?? [], ['permissions', decision]).flatMap((rule, at) => {
      const pattern = readClaudeRule(rule.trim(), ['permissions', decision, at]);
      return pattern === undefined ? [] : [{ pattern, decision }];
    }),
  );
  return toLayer('claude', entries, undefined);
}

/** The pattern of a `Bash(…)` rule; `undefined` for other tools, and for a rule about a parameter. */
function readClaudeRule(rule: string, at: KeyPath): string | undefined {
  if (rule === 'Bash' || rule === '*') return '*';
  if (!/^Bash\b/.test(rule)) return undefined;
  const pattern = /^Bash\((.+)\)$/s.exec(rule)?.[1];
  if (pattern === undefined) throw new InvalidEntry(at, `expected Bash or Bash(PATTERN), got ${rule}`);
  return /^(run_in_background|command):(?!\*$)/.test(pattern) ? undefined : pattern.replace(/:\*$/, ' *');
}

/** A pattern that matches everything is the list's default, and nothing before it counts. */
function toLayer(
  dialect: PermissionList['dialect'],
  entries: readonly Permission[],
  unmatched: Decision | undefined,
): Layer {
  const last = entries.findLastIndex(({ pattern }) => pattern === '*');
  return {
    default: entries[last]?.decision ?? unmatched,
    permissions: [{ dialect, entries: entries.slice(last + 1).map(withPlainSpaces) }],
  };
}

/** A pattern copied from a web page may have no-break spaces, and would match no command. */
function withPlainSpaces(entry: Permission): Permission {
  return { ...entry, pattern: entry.pattern.replace(/[\xa0\u1680\u2000-\u200a\u202f\u205f\u3000]/g, ' ') };
}
