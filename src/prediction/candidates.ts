import type { Invocation } from '../analysis/types.ts';
import { addToGroup, groupBy } from '../programs/groups.ts';
import { isKnown, trailingText, type Word } from '../programs/word.ts';

/** Filed under this is what has no known text that an exec must share. No argument holds a NUL. */
const UNANCHORED = '\0';

/** Invocations that no exec can tell apart. */
export interface Candidate {
  /** The first of them. */
  readonly model: Invocation;
  readonly invocations: Invocation[];
}

/**
 * Finds the few candidates that an exec could fit, however many there are. Each is filed under its rarest anchor:
 * the text after the last slash of one of its words, which any exec that fits must have too.
 */
export class CandidateIndex {
  readonly #byAnchor = new Map<string, Candidate[]>();

  constructor(invocations: readonly Invocation[]) {
    const candidates = mergeAlike(invocations).map((candidate) => ({ candidate, anchors: anchorsOf(candidate.model) }));
    const counts = new Map<string, number>();
    for (const { anchors } of candidates)
      for (const anchor of anchors) counts.set(anchor, (counts.get(anchor) ?? 0) + 1);
    for (const { candidate, anchors } of candidates) {
      const rarest = anchors.reduce(
        (best, anchor) => ((counts.get(anchor) ?? 0) < (counts.get(best) ?? Infinity) ? anchor : best),
        UNANCHORED,
      );
      addToGroup(this.#byAnchor, rarest, candidate);
    }
  }

  lookUp(name: string, args: readonly string[]): ReadonlySet<Candidate> {
    const found = new Set(this.#byAnchor.get(UNANCHORED));
    for (const text of [name, ...args]) {
      for (const candidate of this.#byAnchor.get(afterLastSlash(text)) ?? []) found.add(candidate);
    }
    return found;
  }
}

export function mergeAlike(invocations: readonly Invocation[]): Candidate[] {
  const groups = groupBy(invocations, (invocation) => (invocations.length > 1 ? signatureOf(invocation) : ''));
  return [...groups.values()].map((alike) => ({ model: alike[0] as Invocation, invocations: alike }));
}

function signatureOf({ argv, argv0, program, identity, env, scope, implied, script, origin }: Invocation): string {
  const words = [argv0 ?? '', ...argv].map((word) => (isKnown(word) ? word : [word.splits, word.pieces]));
  return JSON.stringify([words, program, identity, Object.keys(env), scope, implied, !script, !origin]);
}

function anchorsOf({ argv, implied }: Invocation): string[] {
  // An implied shell may go by another name, and be given more code and other arguments.
  return implied ? ['-c'] : argv.flatMap((word) => anchorOf(word) ?? []);
}

function anchorOf(word: Word): string | undefined {
  if (isKnown(word)) return afterLastSlash(word);
  const tail = trailingText(word);
  return !word.splits && tail.includes('/') ? afterLastSlash(tail) : undefined;
}

function afterLastSlash(text: string): string {
  return text.slice(text.lastIndexOf('/') + 1);
}
