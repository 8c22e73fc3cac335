import type { Analysis, Flow, Invocation } from '../../analysis/types.ts';
import type { Scene } from './guard.ts';
import { oncePer } from './once-per.ts';

/** For each id, the invocations that take in its output. */
export const consumersIn = oncePer(({ analysis }: Scene): readonly (readonly Invocation[])[] => {
  const consumers = analysis.invocations.map((): Invocation[] => []);
  for (const invocation of analysis.invocations) {
    for (const { from } of invocation.inputs) consumers[from]?.push(invocation);
  }
  return consumers;
});

/** Makes a function that picks those of an invocation's inputs which hold what a source gave out, however far back. */
export function inputsFrom(
  isSource: (invocation: Invocation, scene: Scene) => boolean,
  passesOn: (invocation: Invocation) => boolean = () => true,
): (invocation: Invocation, scene: Scene) => readonly Flow[] {
  const trailIn = oncePer((scene: Scene) => {
    const { analysis } = scene;
    const consumers = consumersIn(scene);
    const isGiver = (each: Invocation): boolean => consumers[each.id]?.length !== 0 && isSource(each, scene);
    const sources = new Set(analysis.invocations.filter(isGiver).map(({ id }) => id));
    const reached = new Set<number>();
    const holds = (from: number, consumer: Invocation): boolean =>
      reached.has(from) || (sources.has(from) && !isRelayedBy(from, consumer, analysis));
    const queue = [...sources];
    for (const from of queue) {
      for (const consumer of consumers[from] ?? []) {
        if (reached.has(consumer.id) || !holds(from, consumer) || !passesOn(consumer)) continue;
        reached.add(consumer.id);
        queue.push(consumer.id);
      }
    }
    return holds;
  });
  return (invocation, scene) => invocation.inputs.filter(({ from }) => trailIn(scene)(from, invocation));
}

/** `ssh` hands the remote command its own input, and nothing that it fetched. */
function isRelayedBy(id: number, consumer: Invocation, analysis: Analysis): boolean {
  let above: Invocation | undefined = consumer;
  while (above?.remote && above.id !== id) above = parentOf(above, analysis);
  return above !== consumer && above?.id === id;
}

export function parentOf({ parent }: Invocation, analysis: Analysis): Invocation | undefined {
  return parent === undefined ? undefined : analysis.invocations[parent];
}

/** The command's own text for an invocation; empty when it comes from a file. */
export function textOf({ origin, text }: Invocation): string {
  return origin === undefined ? text : '';
}

/** It is in a file, or in code that a program hands to a shell. The command's own text is judged before any exec. */
export function isInScript({ origin }: Invocation, { atExec }: Scene): boolean {
  return origin !== undefined || atExec === true;
}

/** Pipelines are followed this far, so that a long one costs linear time. */
export const MAX_STAGES = 8;

/** The invocations that its output goes through, for as long as each has only one reader in its shell. */
export function stagesAfter(first: Invocation, scene: Scene): Invocation[] {
  const consumers = consumersIn(scene);
  const stages: Invocation[] = [];
  while (stages.length < MAX_STAGES) {
    const { id, parent } = stages.at(-1) ?? first;
    const [next, other] = (consumers[id] ?? []).filter((each) => each.parent === parent);
    if (!next || other) break;
    stages.push(next);
  }
  return stages;
}
