import fc from 'fast-check';
import { expect, test } from 'vitest';
import { lookup, merge, store } from '../../src/analysis/state/trie.ts';

const SLOTS = [{}, {}];
const NAMES = Array.from({ length: 60 }, (_, index) => `v${index}`);
const KEYS = SLOTS.flatMap((slot) => NAMES.map((name) => ({ slot, name })));
const changes = fc.array(fc.tuple(fc.nat(KEYS.length - 1), fc.option(fc.nat(9), { nil: undefined })), {
  maxLength: 150,
  size: 'max',
});

function applied([trie, values], list) {
  const model = [...values];
  for (const [key, value] of list) {
    const { slot, name } = KEYS[key];
    trie = store(trie, slot, name, value === undefined ? undefined : { slot, name, value });
    model[key] = value;
  }
  return [trie, model];
}

const contents = (trie) => KEYS.map(({ slot, name }) => lookup(trie, slot, name)?.value);
const larger = (left, right) => ((right?.value ?? -1) > (left?.value ?? -1) ? right : left);

test('storing, removing and merging agree with a plain table, and leave the older versions whole', () => {
  const property = fc.property(changes, changes, changes, (shared, one, other) => {
    const base = applied([undefined, KEYS.map(() => undefined)], shared);
    const [[left, leftModel], [right, rightModel]] = [applied(base, one), applied(base, other)];
    const merged = merge(left, right, larger);
    expect([base[0], left, right].map(contents)).toEqual([base[1], leftModel, rightModel]);
    expect(contents(merged)).toEqual(
      leftModel.map((value, key) => larger({ value }, { value: rightModel[key] }).value),
    );
    expect(merge(merged, right, larger)).toBe(merged);
  });
  fc.assert(property, { seed: 1, numRuns: 200 });
});
