import type { Environment, Invocation } from '../../analysis/types.ts';
import type { Policy } from '../../policy/policy.ts';
import type { Reason } from '../../policy/reason.ts';
import { Controls } from '../controls/controls.ts';
import { type Attempt, fingerprintOf } from '../controls/passes.ts';
import { attempt } from '../regular-file.ts';
import { type LogEntry, outlineOf } from './entry.ts';
import { appendEntry } from './files.ts';

const MAX_ITEMS = 20;
const ID_LENGTH = 10;

export interface Decided extends Attempt, Pick<LogEntry, 'source' | 'stage' | 'decision' | 'blocked'> {
  readonly env: Environment;
  readonly policy: Policy | undefined;
  readonly invocations: readonly Invocation[];
  readonly reasons: readonly Pick<Reason, 'id' | 'decision' | 'invocation'>[];
}

/**
 * Logs a decision that was made under the user's own configuration. It never throws, and returns the entry's id if
 * the entry was kept.
 */
export function logDecision(decided: Decided): string | undefined {
  const controls = decided.policy?.host;
  if (!(controls instanceof Controls)) return undefined;
  return attempt(() => {
    const entry = entryFor(decided, [...controls.waived]);
    return appendEntry(decided.env, entry) ? entry.id : undefined;
  });
}

function entryFor(decided: Decided, waived: readonly string[]): LogEntry {
  const { source, stage, decision, blocked, cwd, invocations } = decided;
  const id = Math.floor(Math.random() * 16 ** ID_LENGTH)
    .toString(16)
    .padStart(ID_LENGTH, '0');
  const own = invocations.filter(({ origin, implied }) => origin === undefined && !implied);
  const reasons = decided.reasons.map((reason) => {
    const subject = invocations[reason.invocation ?? -1];
    return { id: reason.id, decision: reason.decision, program: subject && outlineOf(subject) };
  });
  return {
    version: 1,
    id,
    time: Date.now(),
    source,
    stage,
    decision,
    blocked,
    cwd,
    programs: [...new Set(own.slice(0, MAX_ITEMS).map(outlineOf))],
    reasons: [...new Map(reasons.map((reason) => [`${reason.id} ${reason.decision}`, reason])).values()],
    waived: waived.length > 0 ? waived : undefined,
    fingerprint: blocked ? fingerprintOf(id, decided) : undefined,
  };
}
