import { execaSync } from 'execa';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { analyze } from '../../src/analysis/analyze.ts';
import { matchesGlob, matchesPathGlob } from '../../src/programs/glob.ts';
import { fitsWords } from '../../src/programs/match.ts';

const fits = (words: string, actual: string[]) =>
  fitsWords(analyze(`tool ${words}`).invocations.at(-1)?.argv.slice(1) ?? [], actual);

test.each([
  ['"out/$f"', ['out/a b'], true],
  ['"out/$f"', ['a'], false],
  ['"out/$f"', ['out/a', 'b'], false],
  ['-v $x end', ['-v', 'end'], true],
  ['-v a$x end', ['-v', 'a', 'b', 'end'], true],
  ['-v a$x end', ['-v', 'b', 'end'], false],
  ['*.o', ['a.o', 'b.o'], true],
  ['*.o', ['*.o'], true],
  ['*.o', ['a.o', '-rf'], false],
  ['*.o', ['dir/a.o'], false],
  ['*', ['.git'], false],
  ['$((RANDOM))', ['12'], true],
  ['$((RANDOM))', ['x'], false],
])('%s against %j is %s', (words, actual, expected) => expect(fits(words, actual)).toBe(expected));

test('many unknown words against many arguments do not take exponential time', () => {
  expect(fits(`${'$x a '.repeat(60)} b $y`, Array(2000).fill('a'))).toBe(false);
  expect(matchesGlob(`${'*a'.repeat(60)}b`, 'a'.repeat(2000))).toBe(false);
});

test('a path pattern crosses slashes only with **', () => {
  expect(['/a/*', '/a/**', '/a/**/c', '/a/**/b/c'].map((pattern) => matchesPathGlob(pattern, '/a/b/c'))).toEqual([
    false,
    true,
    true,
    true,
  ]);
});

test('patterns match as in Bash', () => {
  const pattern = fc.string({
    unit: fc.constantFrom('a', 'b', '*', '?', '[ab]', '[!a]', '[[:digit:]]', '\\*', '@(a|bb)', '+(ab)'),
    maxLength: 4,
  });
  const cases = fc.sample(fc.tuple(pattern, fc.string({ unit: fc.constantFrom('a', 'b', '1', '*'), maxLength: 4 })), {
    seed: 1,
    numRuns: 500,
  });
  const script = cases
    .map(([glob, text]) => `p='${glob}'; [[ '${text}' == $p ]] && echo true || echo false`)
    .join('\n');
  const { stdout } = execaSync('/bin/bash', [], { input: script, env: {}, extendEnv: false });
  expect(cases.map(([glob, text]) => `${glob} ${text} ${matchesGlob(glob, text)}`)).toEqual(
    stdout.split('\n').map((result, at) => `${cases[at]?.join(' ')} ${result}`),
  );
});
