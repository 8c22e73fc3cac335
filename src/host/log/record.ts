import type { Analysis, Environment, Invocation } from '../../analysis/types.ts';
import type { Reason } from '../../policy/reason.ts';
import { type Attempt, fingerprintOf } from '../controls/passes.ts';
import { attempt } from '../regular-file.ts';
import { type LogEntry, outlineOf } from './entry.ts';
import { appendEntry } from './files.ts';

const MAX_ITEMS = 20;
const ID_LENGTH = 10;

export interface Decided extends Attempt, Pick<LogEntry, 'source' | 'stage' | 'decision' | 'blocked'> {
  readonly env: Environment;
  readonly invocations: readonly Invocation[];
  readonly reasons: readonly (Pick<Reason, 'id' | 'decision'> & { readonly subject?: Invocation })[];
  readonly waived: ReadonlySet<string>;
}

/** Never throws. Returns the entry's id, if the entry was kept. */
export function logDecision(decided: Decided): string | undefined {
  return attempt(() => {
    const entry = entryFor(decided);
    return appendEntry(decided.env, entry) ? entry.id : undefined;
  });
}

export function withSubjects(reasons: readonly Reason[], { invocations }: Analysis): Decided['reasons'] {
  return reasons.map(({ id, decision, invocation = -1 }) => ({ id, decision, subject: invocations[invocation] }));
}

function entryFor(decided: Decided): LogEntry {
  const { source, stage, decision, blocked, cwd, invocations, waived } = decided;
  const id = Math.floor(Math.random() * 16 ** ID_LENGTH)
    .toString(16)
    .padStart(ID_LENGTH, '0');
  const own = invocations.filter(({ origin, implied }) => origin === undefined && !implied);
  const distinct = new Map(decided.reasons.map((each) => [`${each.id} ${each.decision}`, each]));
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
    reasons: [...distinct.values()].map((each) => ({
      id: each.id,
      decision: each.decision,
      program: each.subject && outlineOf(each.subject),
    })),
    waived: waived.size > 0 ? [...waived] : undefined,
    fingerprint: blocked ? fingerprintOf(id, decided) : undefined,
  };
}
