import { describe, expect, test } from 'vitest';
import { interpretArgv } from '../../support/interpret.ts';
import { facts, testCode } from './facts.ts';

describe('what reaches out', () =>
  testCode(
    ['awk'],
    [
      ['BEGIN { system("ls -l") }', 'sh: ls -l'],
      ['{ print $1 | "sort -u" }', 'sh: sort -u'],
      ['BEGIN { c = "date"; while ((c | getline d) > 0) print d }', 'sh: date'],
      ['{ system("wc " $1) }', 'sh: wc <text>'],
      ['{ system($0) }', 'hole'],
      ['NR > 1 { if ($1 > 2) print > "a"; else printf("%s", $2) >> "b" }', 'write a', 'edit b'],
      ['BEGIN { while ((getline l < ".env") > 0) print l }', 'read .env'],
      ['BEGIN { for (k in ENVIRON) print k, ENVIRON[k] }', 'env:dump'],
    ],
  ));

test.each(['a = ', 'if (a) '])('a chain of 200 times %j is a hole', (link) => {
  expect(facts(['awk', `{ ${link.repeat(200)}system("id") }`])).toEqual(['hole']);
});

test('follows variables from the command line', () => {
  expect(facts(['awk', '-v', 'out=a', '{ print > out }', 'n=1', 'b'])).toEqual(['read b', 'write a']);
});

test.each([
  ['{ print $1 }', true],
  ['$1 > 5 && /a|b/ { print ($2 > 1), "x > y | system(z)" }', true],
  ['/[/"]/ { n++ } END { print n / 2 > "/dev/stderr" }', true],
  ['{ print > $1 }', false],
  ['{ a++ / 1; print > "f"; b = 2 / 1 }', false],
  ['{ if (x) /"/; print > "f"; /"/ }', false],
  ['{ getline x < $1 }', false],
  ['BEGIN { ARGV[1] = ".env"; ARGC = 2 } 1', false],
  ['BEGIN { print ENVIRON["TOKEN"] }', false],
  ['@load "filefuncs"', false],
])('%s is harmless: %s', (code, harmless) => {
  expect(interpretArgv(['awk', code]).conduct.harmless).toBe(harmless);
});
