import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Exclusions } from '../../../src/prediction/sandbox/trees.ts';
import { isWithin } from '../../../src/programs/paths.ts';
import { memoryFs } from '../../support/memory-fs.ts';

const NAMES = ['a', 'ab', 'c'];
const FILES = NAMES.flatMap((x) => NAMES.flatMap((y) => NAMES.map((z) => `/${x}/${y}/${z}`)));
const path = fc.array(fc.constantFrom(...NAMES), { maxLength: 3 }).map((names) => `/${names.join('/')}`);

test('a carved tree grants exactly the files that are in it and in no excluded place', () => {
  const fs = memoryFs(Object.fromEntries(FILES.map((file) => [file, ''])));
  const within = (places: string[]) => (file: string) => places.some((place) => isWithin(file, place));
  fc.assert(
    fc.property(fc.array(path), fc.array(path, { maxLength: 3 }), (trees, excluded) => {
      const expected = FILES.filter((file) => within(trees)(file) && !within(excluded)(file));
      expect(FILES.filter(within(new Exclusions(excluded).carve(trees, fs)))).toEqual(expected);
    }),
    { seed: 1 },
  );
});
