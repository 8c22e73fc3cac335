import { LIMITS } from '../limits.ts';
import { lookup, merge, store, type Trie } from './trie.ts';

/** All that can differ between two paths through a script. Immutable. */
export interface State {
  /** Variables, functions, options: a subshell gets a copy. */
  readonly shell: Trie<Cell>;
  /** Files and pipes: changes outlive a subshell. */
  readonly world: Trie<Cell>;
  /** No path is believed to lead here. Dead code is still walked, but its changes are dropped at the next join. */
  readonly dead: boolean;
}

/** A family of named values in the state, and how several of them are summed up. */
export interface Slot<T> {
  readonly realm: 'shell' | 'world';
  same(left: T, right: T): boolean;
  /** Whatever `specific` can be, `general` can be too. */
  covers?(general: T, specific: T): boolean;
  /** A few values that cover all of these. */
  summarize?(values: readonly T[], detail: Detail): readonly T[];
}

/** `counters` sums up numbers alone, `shape` keeps what the values have in common, and `none` keeps nothing. */
export type Detail = 'counters' | 'shape' | 'none';

/** The values that one name may have. `undefined` stands for never having been set. */
export type Alternatives<T> = readonly (T | undefined)[];

interface Cell {
  readonly slot: Slot<unknown>;
  readonly name: string;
  readonly values: Alternatives<unknown>;
}

export const EMPTY_STATE: State = { shell: undefined, world: undefined, dead: false };
const NEVER_SET: Alternatives<never> = [undefined];

export function plainSlot<T>(realm: Slot<T>['realm'] = 'shell'): Slot<T> {
  return { realm, same: Object.is };
}

export function alternativesOf<T>(state: State, slot: Slot<T>, name: string): Alternatives<T> {
  const trie = slot.realm === 'shell' ? state.shell : state.world;
  return (lookup(trie, slot, name)?.values ?? NEVER_SET) as Alternatives<T>;
}

export function withAlternatives<T>(state: State, slot: Slot<T>, name: string, values: Alternatives<T>): State {
  const cell = values.length === 1 && values[0] === undefined ? undefined : { slot, name, values };
  const { shell, world, dead } = state;
  return slot.realm === 'shell'
    ? { shell: store(shell, slot, name, cell), world, dead }
    : { shell, world: store(world, slot, name, cell), dead };
}

export function killed(state: State): State {
  return state.dead ? state : { shell: state.shell, world: state.world, dead: true };
}

/** The state after either path. */
export function join(left: State, right: State): State {
  if (left.dead !== right.dead) return left.dead ? right : left;
  return combine(left, right, unite);
}

/** `join(total, next)`, where `total` covers `last` already. It costs only as much as `last` and `next` differ. */
export function joinChanges(total: State, last: State, next: State): State {
  let joined = total;
  const add = (old: Cell | undefined, fresh: Cell | undefined): Cell | undefined => {
    const { slot, name } = (old ?? fresh) as Cell;
    const values = unite(slot, alternativesOf(joined, slot, name), fresh?.values ?? NEVER_SET);
    joined = withAlternatives(joined, slot, name, values);
    return old;
  };
  merge(last.shell, next.shell, add);
  merge(last.world, next.world, add);
  return joined;
}

/** `join` for the head of a loop. It gives up detail round by round, and returns `head` once nothing is new. */
export function widen(head: State, next: State, round: number): State {
  if (next.dead && !head.dead) return head;
  const detail: Detail = round < 3 ? 'counters' : round < 4 ? 'shape' : 'none';
  return combine(head, next, (slot, old, fresh) => {
    const uncovered = fresh.filter((value) => !old.some((known) => covers(slot, known, value)));
    if (uncovered.length === 0) return old;
    return unite(slot, old, summarize(slot, detail === 'counters' ? uncovered : [...old, ...uncovered], detail));
  });
}

export function summarize<T>(slot: Slot<T>, values: Alternatives<T>, detail: Detail): Alternatives<T> {
  const set = values.filter((value) => value !== undefined);
  if (!slot.summarize || set.length === 0) return values;
  return [...(set.length < values.length ? NEVER_SET : []), ...slot.summarize(set, detail)];
}

export function unite<T>(slot: Slot<T>, left: Alternatives<T>, right: Alternatives<T>): Alternatives<T> {
  let values = left;
  for (const value of right) if (!values.some((known) => same(slot, known, value))) values = [...values, value];
  if (values === left || values.length <= LIMITS.alternatives) return values;
  const shapes = summarize(slot, values, 'shape');
  return shapes.length <= LIMITS.alternatives / 2 ? shapes : summarize(slot, values, 'none');
}

function same<T>(slot: Slot<T>, left: T | undefined, right: T | undefined): boolean {
  return left === right || (left !== undefined && right !== undefined && slot.same(left, right));
}

function covers<T>(slot: Slot<T>, general: T | undefined, specific: T | undefined): boolean {
  if (same(slot, general, specific)) return true;
  return general !== undefined && specific !== undefined && (slot.covers?.(general, specific) ?? false);
}

function combine(left: State, right: State, mix: typeof unite<unknown>): State {
  if (left.shell === right.shell && left.world === right.world) return left;
  const mixCells = (a: Cell | undefined, b: Cell | undefined): Cell | undefined => {
    const { slot, name } = (a ?? b) as Cell;
    const old = a?.values ?? NEVER_SET;
    const values = mix(slot, old, b?.values ?? NEVER_SET);
    return values === old ? a : { slot, name, values };
  };
  const shell = merge(left.shell, right.shell, mixCells);
  const world = merge(left.world, right.world, mixCells);
  return shell === left.shell && world === left.world ? left : { shell, world, dead: left.dead };
}
