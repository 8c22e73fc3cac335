import type { Word } from '../../programs/word.ts';
import type { Shell } from '../shell.ts';
import { joinOutcomes, mapOutcome, type Outcome } from '../state/outcome.ts';
import { possibleVariables } from '../state/read-variable.ts';
import { alternativesOf, type Slot, type State, unite, withAlternatives } from '../state/state.ts';
import { VARIABLE, type Variable } from '../state/variable.ts';
import type { FunctionDefinition } from './functions.ts';

/** A call of a function, or a `source`. */
export interface Frame {
  readonly definition?: FunctionDefinition;
  readonly concurrency: number;
  readonly wasConditional: boolean;
  readonly locals: Set<string>;
  readonly returns: Outcome[];
}

/** What a local variable hides, under its frame's depth and its name. */
const HIDDEN: Slot<Variable> = { ...VARIABLE };

/** Runs a body with its own positional parameters, if given, its own locals, and a target for `return`. */
export function inFrame(
  shell: Shell,
  definition: FunctionDefinition | undefined,
  args: readonly Word[] | undefined,
  walk: () => Outcome,
): Outcome {
  const { frames, state, concurrency, site } = shell;
  const frame: Frame = {
    definition,
    concurrency,
    wasConditional: site.conditional,
    locals: new Set(),
    returns: [],
  };
  const outerArgs = alternativesOf(state, VARIABLE, '@');
  if (args) shell.set(VARIABLE, '@', { items: args, flags: '' });
  shell.frames = [...frames, frame];
  const last = walk();
  shell.frames = frames;
  return mapOutcome(frame.returns.reduce(joinOutcomes, last), (end) => {
    let restored = args ? withAlternatives(end, VARIABLE, '@', outerArgs) : end;
    for (const name of frame.locals) restored = reveal(restored, frames.length, name);
    return restored;
  });
}

/** Makes a name local to the innermost function. False when it is already, or there is no function. */
export function makeLocal(shell: Shell, name: string): boolean {
  const depth = shell.frames.findLastIndex(({ definition }) => definition);
  const frame = shell.frames[depth];
  if (!frame || shell.get(HIDDEN, `${depth}:${name}`)) return false;
  frame.locals.add(name);
  shell.state = withAlternatives(shell.state, HIDDEN, `${depth}:${name}`, possibleVariables(shell, name));
  return true;
}

/** The depth of the innermost frame in which a name is local; -1 when it is global. */
export function localDepth(shell: Shell, name: string): number {
  return shell.frames.findLastIndex(({ locals }, depth) => locals.has(name) && shell.get(HIDDEN, `${depth}:${name}`));
}

/** Changes the global variable that locals may hide, as `declare -g` does. */
export function onGlobal(shell: Shell, name: string, change: () => void): void {
  const depth = shell.frames.findIndex(({ locals }, at) => locals.has(name) && shell.get(HIDDEN, `${at}:${name}`));
  const swap = (): void => {
    if (depth < 0) return;
    const hidden = alternativesOf(shell.state, HIDDEN, `${depth}:${name}`);
    shell.state = withAlternatives(shell.state, HIDDEN, `${depth}:${name}`, possibleVariables(shell, name));
    shell.state = withAlternatives(shell.state, VARIABLE, name, hidden);
  };
  swap();
  change();
  swap();
}

/** Drops a local variable, on the paths that made it one. */
export function reveal(state: State, depth: number, name: string): State {
  const hidden = alternativesOf(state, HIDDEN, `${depth}:${name}`);
  const outer = hidden.filter((variable) => variable !== undefined);
  const values = outer.length < hidden.length ? unite(VARIABLE, alternativesOf(state, VARIABLE, name), outer) : outer;
  return withAlternatives(withAlternatives(state, VARIABLE, name, values), HIDDEN, `${depth}:${name}`, [undefined]);
}
