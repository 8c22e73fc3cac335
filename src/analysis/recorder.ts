import { isKnown, showWord, type Word } from '../programs/word.ts';
import { LIMITS, LimitReached } from './limits.ts';
import type { Finding, Flow, Invocation } from './types.ts';

type Mutable<T> = { -readonly [K in keyof T]: T[K] };

/** An invocation while the walk can still learn more about it. */
export type Draft = Mutable<Invocation> & { inputs: Flow[] };

const FLOW_KINDS: readonly Flow['into'][] = ['stdin', 'argument', 'environment', 'file', 'code'];
const REACH_ORDER: readonly Invocation['reach'][] = ['never', 'maybe', 'always'];

/** Collects invocations and findings. One that a loop or a second call meets again is kept once. */
export class Recorder {
  readonly invocations: Draft[] = [];
  readonly findings: Finding[] = [];
  /** Invocations by where they start in the source; keys are worked out only where there are several. */
  private readonly bySpan = new Map<number, Draft | Map<string, Draft>>();
  private readonly flowKeys = new Set<number>();
  private readonly findingKeys = new Set<string>();
  private readonly lateFlows: (() => void)[] = [];

  add(draft: Draft): Draft {
    const known = this.findOrFile(draft);
    if (known) {
      if (REACH_ORDER.indexOf(draft.reach) > REACH_ORDER.indexOf(known.reach)) known.reach = draft.reach;
      known.harmless &&= draft.harmless;
      return known;
    }
    if (this.invocations.length >= LIMITS.invocations) throw new LimitReached('it starts too many different commands');
    draft.id = this.invocations.push(draft) - 1;
    return draft;
  }

  addFlows(target: Draft, into: Flow['into'], sources: Iterable<number>): void {
    for (const from of sources) {
      const key = (target.id * LIMITS.invocations + from) * FLOW_KINDS.length + FLOW_KINDS.indexOf(into);
      if (this.flowKeys.has(key)) continue;
      this.flowKeys.add(key);
      target.inputs.push({ from, into });
    }
  }

  /** For a FIFO, whose writers may be met after its readers. */
  addFlowsAtEnd(target: Draft, into: Flow['into'], sources: ReadonlySet<number>): void {
    this.lateFlows.push(() => this.addFlows(target, into, sources));
  }

  addFinding(finding: Finding): void {
    const key = `${finding.kind} ${finding.span.start} ${finding.parent} ${finding.origin} ${finding.message}`;
    if (this.findingKeys.has(key)) return;
    this.findingKeys.add(key);
    this.findings.push(finding);
  }

  finish(): void {
    for (const add of this.lateFlows) add();
  }

  private findOrFile(draft: Draft): Draft | undefined {
    const there = this.bySpan.get(draft.span.start);
    if (!there) {
      this.bySpan.set(draft.span.start, draft);
      return undefined;
    }
    const byKey = there instanceof Map ? there : new Map([[keyOf(there), there]]);
    this.bySpan.set(draft.span.start, byKey);
    const key = keyOf(draft);
    const known = byKey.get(key);
    if (!known) byKey.set(key, draft);
    return known;
  }
}

function keyOf(draft: Draft): string {
  const { kind, parent, origin, scope, effects, helpers, identity, argv0, cwd } = draft;
  let key = `${kind} ${parent} ${origin} ${scope} ${effects} ${helpers} ${identity.file} ${identity.searchPath}`;
  // Start-up code has no place in the source, so its commands are told apart by their text.
  if (draft.span.end === 0) key += draft.text;
  for (const word of [argv0 ?? '', cwd, ...draft.argv]) key += `\0${wordKey(word)}`;
  for (const { access, resolved } of draft.files) key += `\0${access} ${wordKey(resolved)}`;
  for (const [name, value] of Object.entries(draft.env)) key += `\0${name}=${wordKey(value)}`;
  return key;
}

function wordKey(word: Word): string {
  return isKnown(word) ? word : `\x01${word.splits}${showWord(word)}`;
}
