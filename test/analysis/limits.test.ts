import { expect, test } from 'vitest';
import { analyze } from '../../src/analysis/analyze.ts';
import { findings, HOST, programs } from './support.ts';

const lines = (count: number, line: (index: number) => string) =>
  Array.from({ length: count }, (_, index) => line(index)).join('\n');

test.each([
  ['size', `: ${'a'.repeat(17 * 1024 * 1024)}`],
  ['nested substitutions', `${'$(echo '.repeat(5000)}${')'.repeat(5000)}`],
  ['nested wrappers', `${'env '.repeat(1000)}ls`],
  ['brace explosion', `echo ${'{a,b}'.repeat(40)}`],
  ['recursion', 'f() { ls; f; }; f'],
  ['recursion through eval', `x='eval "$x"; eval "$x"'; eval "$x"`],
  ['calls that double', `${lines(60, (n) => `f${n}() { f${n + 1}; f${n + 1}; }`)}\nf0`],
])('past the limit on %s there is a finding', (_, source) => expect(findings(source)).toContain('limit'));

test('a value that doubles becomes unknown', () => {
  expect(programs(`x=ab\n${lines(100, () => 'x=$x$x')}\nls "$x"`)).toEqual([expect.stringContaining('<text>')]);
});

test('a 10,000-line script and a 1 MB heredoc are followed to their end', () => {
  const script = lines(10_000, (n) => `if grep -q a f${n}; then v${n}=1; date >>log; fi`);
  const heredoc = `cat >out <<E\n${lines(50_000, (n) => `line ${n} of $HOME`)}\nE`;
  const analysis = analyze(`${script}\n${heredoc}\nid`, HOST);
  expect(analysis.findings).toEqual([]);
  expect(analysis.invocations).toHaveLength(20_002);
});
