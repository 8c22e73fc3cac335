import type { Analysis, Flow, Invocation } from '../../analysis/types.ts';
import type { Scene } from './guard.ts';

/** Works something out once for each scene, however many invocations ask. */
export function perScene<Value>(compute: (scene: Scene) => Value): (scene: Scene) => Value {
  const values = new WeakMap<Scene, Value>();
  return (scene) => {
    if (!values.has(scene)) values.set(scene, compute(scene));
    return values.get(scene) as Value;
  };
}

/** For each id, the invocations that take in its output. */
export const consumersIn = perScene(({ analysis }): readonly (readonly Invocation[])[] => {
  const consumers = analysis.invocations.map((): Invocation[] => []);
  for (const invocation of analysis.invocations) {
    for (const { from } of invocation.inputs) consumers[from]?.push(invocation);
  }
  return consumers;
});

/** Makes a test of whether a flow holds what some source gave out, after any number of steps. */
export function carries(
  isSource: (invocation: Invocation, scene: Scene) => boolean,
  passesOn: (invocation: Invocation) => boolean = () => true,
): (flow: Flow, scene: Scene) => boolean {
  const reachedIn = perScene((scene) => {
    const consumers = consumersIn(scene);
    const sources = scene.analysis.invocations.filter((each) => consumers[each.id]?.length && isSource(each, scene));
    const reached = new Set(sources.map(({ id }) => id));
    // A set is iterated in the order of insertion, additions included, so it serves as the queue too.
    for (const id of reached) {
      for (const consumer of consumers[id] ?? []) if (passesOn(consumer)) reached.add(consumer.id);
    }
    return reached;
  });
  return (flow, scene) => reachedIn(scene).has(flow.from);
}

export function parentOf({ parent }: Invocation, analysis: Analysis): Invocation | undefined {
  return parent === undefined ? undefined : analysis.invocations[parent];
}

/** The command's own text for an invocation; empty when it comes from a file. */
export function textOf({ origin, text }: Invocation): string {
  return origin === undefined ? text : '';
}

/** Pipelines are followed this far, so that a long one costs linear time. */
const MAX_STAGES = 8;

/** The invocations that its output goes through, for as long as each has only one reader. */
export function stagesAfter(first: Invocation, scene: Scene): Invocation[] {
  const consumers = consumersIn(scene);
  const stages: Invocation[] = [];
  while (stages.length < MAX_STAGES) {
    const [next, other] = consumers[(stages.at(-1) ?? first).id] ?? [];
    if (!next || other) break;
    stages.push(next);
  }
  return stages;
}
