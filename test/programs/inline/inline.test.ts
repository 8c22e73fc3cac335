import fc from 'fast-check';
import { expect, test } from 'vitest';
import { ANY_NAME, concat, unknownWord } from '../../../src/programs/word.ts';
import { facts } from './facts.ts';

const INTERPRETERS = [
  ['python3', '-c'],
  ['node', '-e'],
  ['perl', '-e'],
  ['ruby', '-e'],
  ['awk', '--'],
];

test('code with unknown text in it is a hole, and the rest is still followed', () => {
  const code = concat('import os; os.remove("out/', unknownWord('variable'), '")');
  expect(facts(['python3', '-c', code])).toEqual(['delete out/<text>', 'hole']);
});

test('a made-up file name cannot change the code around it', () => {
  const code = concat('open("/tmp/', unknownWord('temp', [], ANY_NAME), '", "w")');
  expect(facts(['python3', '-c', code])).toEqual(['write /tmp/<name>']);
});

test.each(INTERPRETERS)('%s: deep nesting is a hole', (...interpreter) => {
  const code = `system${'('.repeat(20_000)}1${')'.repeat(20_000)}`;
  expect(facts([...interpreter, code])).toEqual(['hole']);
});

test('values that double, and calls that multiply, stay small', () => {
  const doubling = `import os\na = "x"\nb = [a]\n${'a = a + a\nb = b + b\n'.repeat(200)}os.system(a)`;
  expect(facts(['python3', '-c', doubling])).toEqual(['hole']);
  const calls = Array.from({ length: 60 }, (_, n) => `def f${n + 1}(): f${n}(); f${n}()\n`).join('');
  expect(facts(['python3', '-c', `def f0(): pass\n${calls}f60()`])).toEqual([]);
});

test('a long text that is not Python is a hole', () => {
  expect(facts('python3 -', { stdin: 'x = = ( $ ]\n'.repeat(100_000) })).toEqual(['hole']);
});

test('a long program is followed to its end', () => {
  const stdin = `import os\n${'x = len("abc") + 1\n'.repeat(10_000)}os.system("id")`;
  expect(facts('python3 -', { stdin })).toEqual(['sh: id']);
});

test.each(INTERPRETERS)('%s: no text makes it throw', (...interpreter) => {
  const fragment = fc.constantFrom(
    ...'system eval print open def end do if for in import os s q x a 1 <<E E $x @a %h #{ @{['.split(' '),
    ...'()[]{}"\'`/\\|<>=,.;:*#% \n',
  );
  const property = fc.property(fc.array(fragment, { maxLength: 25 }), (parts) => {
    expect(facts([...interpreter, parts.join('')])).toBeInstanceOf(Array);
  });
  fc.assert(property, { seed: 1, numRuns: 1000 });
});
