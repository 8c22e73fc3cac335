import type { Environment } from '../analysis/types.ts';
import type { Reason } from '../policy/reason.ts';
import { describeObstacle } from '../run/messages.ts';

const MAX_REASONS = 5;

const NO_PROMPT =
  'A person must approve this, and guard cannot raise a prompt here. Do not work around it: ask the user to run it or to allow it.';

/** The offending words, the reason and the way forward: for the model, or when `asked` for the person. */
export function explain(
  outcome: 'denied' | 'asked' | 'unaskable',
  reasons: readonly Reason[],
  env: Environment,
): string {
  const described = new Set(reasons.slice(0, MAX_REASONS).map((reason) => describeObstacle(reason, env)));
  const lines = [...described].map(
    (line) => `guard: ${outcome === 'asked' ? line.replace('refused', 'asks about') : line}`,
  );
  if (reasons.length > MAX_REASONS) lines.push(`guard: and ${reasons.length - MAX_REASONS} more.`);
  if (outcome === 'unaskable') lines.push(NO_PROMPT);
  return lines.join('\n');
}
