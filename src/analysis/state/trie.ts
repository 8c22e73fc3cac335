/**
 * An immutable map from strings. Two versions share every branch that neither changed, so merging them costs
 * only as much as they differ: that keeps a long script with many branches linear.
 */
export type Trie<V> = Branch<V> | undefined;

type Branch<V> = readonly (Branch<V> | Leaf<V> | undefined)[];
type Leaf<V> = ReadonlyMap<string, V>;
type Node<V> = Branch<V> | Leaf<V> | undefined;

const LEVELS = 3;
const BITS = 4;
const WIDTH = 1 << BITS;

function hash(key: string): number {
  let value = 0;
  for (let at = 0; at < key.length; at++) value = (Math.imul(value, 31) + key.charCodeAt(at)) | 0;
  return value ^ (value >>> 12);
}

export function lookup<V>(trie: Trie<V>, key: string): V | undefined {
  let node: Node<V> = trie;
  for (let level = 0, bits = node ? hash(key) : 0; node && level < LEVELS; level++, bits >>>= BITS) {
    node = (node as Branch<V>)[bits & (WIDTH - 1)];
  }
  return (node as Leaf<V> | undefined)?.get(key);
}

export function store<V>(trie: Trie<V>, key: string, value: V | undefined): Trie<V> {
  const update = (node: Node<V>, level: number, bits: number): Node<V> => {
    if (level === LEVELS) {
      const leaf = new Map(node as Leaf<V> | undefined);
      if (value === undefined) leaf.delete(key);
      else leaf.set(key, value);
      return leaf;
    }
    const branch = node ? (node as Branch<V>).slice() : new Array<Node<V>>(WIDTH);
    branch[bits & (WIDTH - 1)] = update(branch[bits & (WIDTH - 1)], level + 1, bits >>> BITS);
    return branch;
  };
  return update(trie, 0, hash(key)) as Trie<V>;
}

/** Calls `combine` for each key whose values differ. Returns `left` itself when that changes nothing. */
export function merge<V>(
  left: Trie<V>,
  right: Trie<V>,
  combine: (left: V | undefined, right: V | undefined) => V | undefined,
): Trie<V> {
  const mergeLeaves = (a: Leaf<V> | undefined, b: Leaf<V> | undefined): Leaf<V> | undefined => {
    let changed: Map<string, V> | undefined;
    for (const key of new Set([...(a?.keys() ?? []), ...(b?.keys() ?? [])])) {
      const [old, other] = [a?.get(key), b?.get(key)];
      const value = old === other ? old : combine(old, other);
      if (value === old || value === undefined) continue;
      changed ??= new Map(a);
      changed.set(key, value);
    }
    return changed ?? a;
  };
  const mergeNodes = (a: Node<V>, b: Node<V>, level: number): Node<V> => {
    if (a === b) return a;
    if (level === LEVELS) return mergeLeaves(a as Leaf<V> | undefined, b as Leaf<V> | undefined);
    let changed: Node<V>[] | undefined;
    for (let index = 0; index < WIDTH; index++) {
      const old = (a as Branch<V> | undefined)?.[index];
      const merged = mergeNodes(old, (b as Branch<V> | undefined)?.[index], level + 1);
      if (merged === old) continue;
      changed ??= a ? (a as Branch<V>).slice() : new Array<Node<V>>(WIDTH);
      changed[index] = merged;
    }
    return changed ?? a;
  };
  return mergeNodes(left, right, 0) as Trie<V>;
}
