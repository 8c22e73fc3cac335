import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parseComponent } from '../../../src/policy/guards/components.ts';
import { indexOf } from '../../../src/policy/guards/place-index.ts';
import { relate } from '../../../src/policy/guards/relate.ts';
import { patternsOf, routeTo } from '../../../src/policy/guards/routes.ts';

const machine = { home: [['a'], ['b', 'b']], project: [['a', 'b']], temp: [] };
const unknown = { kind: 'unknown', pattern: '*', lead: '', tail: '', deep: true, optional: true };

const name = fc.constantFrom('a', 'a', 'b', 'b', '.c', '*', '.*', '**');
const paths = fc.array(fc.oneof({ arbitrary: name.map(parseComponent), weight: 9 }, fc.constant(unknown)), {
  maxLength: 4,
});
const places = fc
  .tuple(fc.constantFrom('/', '~/', './', '../', '**/'), fc.array(name, { maxLength: 3 }))
  .map(([start, names]) => start + names.join('/'));

test('every place that a path is related to is among its candidates', () => {
  const relations = fc.constantFrom('is', 'within', 'contains');
  const property = fc.property(paths, relations, fc.array(places, { maxLength: 6 }), (path, relation, list) => {
    const isRelated = (route) =>
      patternsOf(route, machine).some((each) => relate(path, relation, each, false) !== 'no');
    const candidates = indexOf(list).candidates(path, relation, machine);
    expect(candidates).toEqual(expect.arrayContaining(list.map(routeTo).filter(isRelated)));
  });
  fc.assert(property, { seed: 1, numRuns: 3000 });
});

test('an ordinary path has no candidates, and costs no look at the disk', () => {
  const unasked = new Proxy(machine, { get: () => expect.unreachable() });
  const index = indexOf(['~/.ssh/*', '.git', '**/*.key', '/etc/cron.*', '/home/*/.bashrc']);
  expect(index.candidates(['home', 'dev', 'project', 'a.ts'], 'within', unasked)).toEqual([]);
});
