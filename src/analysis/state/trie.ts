/**
 * An immutable set of entries. Two versions share every branch that neither changed, so merging them costs only as
 * much as they differ: that keeps a long script with many branches linear. A few entries are just a list.
 */
export type Trie<E extends Keyed> = readonly E[] | Branch<E> | undefined;

/** Entries are told apart by both. */
export interface Keyed {
  readonly slot: object;
  readonly name: string;
}

class Branch<E extends Keyed> {
  constructor(readonly children: readonly Trie<E>[]) {}
}

const BITS = 4;
const WIDTH = 1 << BITS;
const LEVELS = 32 / BITS;
const LONGEST_LIST = 8;

/** FNV-1a. */
function hash(name: string): number {
  let value = 0x811c9dc5;
  for (let at = 0; at < name.length; at++) value = Math.imul(value ^ name.charCodeAt(at), 0x01000193);
  return value ^ (value >>> 16);
}

function indexAt(bits: number, level: number): number {
  return (bits >>> (level * BITS)) & (WIDTH - 1);
}

function positionIn(list: readonly Keyed[], slot: object, name: string): number {
  let at = list.length - 1;
  while (at >= 0 && ((list[at] as Keyed).slot !== slot || (list[at] as Keyed).name !== name)) at--;
  return at;
}

export function lookup<E extends Keyed>(trie: Trie<E>, slot: object, name: string): E | undefined {
  let node = trie;
  for (let level = 0, bits = 0; node instanceof Branch; level++) {
    if (level === 0) bits = hash(name);
    node = node.children[indexAt(bits, level)];
  }
  const at = node ? positionIn(node, slot, name) : -1;
  return at < 0 ? undefined : node?.[at];
}

/** Without an entry, the one under that slot and name is removed. */
export function store<E extends Keyed>(trie: Trie<E>, slot: object, name: string, entry?: E, level = 0): Trie<E> {
  if (trie instanceof Branch) {
    const children = trie.children.slice();
    const index = indexAt(hash(name), level);
    children[index] = store(children[index], slot, name, entry, level + 1);
    return new Branch(children);
  }
  const list = trie ? trie.slice() : [];
  const at = positionIn(list, slot, name);
  if (entry) list[at < 0 ? list.length : at] = entry;
  else if (at >= 0) list.splice(at, 1);
  if (list.length === 0) return undefined;
  return list.length > LONGEST_LIST && level < LEVELS ? new Branch(childrenOf(list, level)) : list;
}

function childrenOf<E extends Keyed>(trie: Trie<E>, level: number): readonly Trie<E>[] {
  if (trie instanceof Branch) return trie.children;
  const children = new Array<E[] | undefined>(WIDTH).fill(undefined);
  for (const entry of trie ?? []) {
    const index = indexAt(hash(entry.name), level);
    children[index] = [...(children[index] ?? []), entry];
  }
  return children;
}

type Combine<E> = (left: E | undefined, right: E | undefined) => E | undefined;

/** Calls `combine` for each key whose entries differ. Returns `left` itself when that changes nothing. */
export function merge<E extends Keyed>(left: Trie<E>, right: Trie<E>, combine: Combine<E>, level = 0): Trie<E> {
  if (left === right) return left;
  if (!(left instanceof Branch || right instanceof Branch)) return mergeLists(left, right, combine);
  const old = childrenOf(left, level);
  const others = childrenOf(right, level);
  let changed: Trie<E>[] | undefined;
  for (let index = 0; index < WIDTH; index++) {
    const merged = merge(old[index], others[index], combine, level + 1);
    if (merged === old[index]) continue;
    changed ??= old.slice();
    changed[index] = merged;
  }
  return changed ? new Branch(changed) : left;
}

function mergeLists<E extends Keyed>(
  left: readonly E[] | undefined,
  right: readonly E[] | undefined,
  combine: Combine<E>,
): Trie<E> {
  let changed: E[] | undefined;
  const put = (at: number, old: E | undefined, other: E | undefined): void => {
    const entry = old === other ? old : combine(old, other);
    if (entry === old || entry === undefined) return;
    changed ??= left ? left.slice() : [];
    changed[old ? at : changed.length] = entry;
  };
  left?.forEach((old, at) => void put(at, old, lookup(right, old.slot, old.name)));
  for (const other of right ?? []) if (!lookup(left, other.slot, other.name)) put(-1, undefined, other);
  return changed ?? left;
}
