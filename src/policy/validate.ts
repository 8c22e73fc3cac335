import { GUARDS } from './guards/index.ts';
import { CONDITIONS, DECISIONS, GUARD_LEVELS, type Policy, RULE_DECISIONS } from './policy.ts';

const RULE_KEYS = [...CONDITIONS, 'decision', 'id', 'reason', 'instead'];

/** JavaScript callers have no compiler, and a misspelling must not leave them with a weaker policy. */
export function validatePolicy(policy: Policy): void {
  expectOneOf('default', policy.default, DECISIONS);
  for (const rule of policy.rules) {
    expectOneOf('rule decision', rule.decision, RULE_DECISIONS);
    for (const key of Object.keys(rule)) expectOneOf('rule key', key, RULE_KEYS);
  }
  for (const [id, level] of Object.entries(policy.guards ?? {})) {
    if (!GUARDS.some((guard) => guard.id === id)) throw new TypeError(`The policy names an unknown guard, '${id}'.`);
    expectOneOf(`level for ${id}`, level, GUARD_LEVELS);
  }
}

function expectOneOf(name: string, value: string, choices: readonly string[]): void {
  if (choices.includes(value)) return;
  throw new TypeError(`A policy's ${name} must be one of ${choices.join(', ')}, not '${value}'.`);
}
