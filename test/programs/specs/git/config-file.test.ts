import { execFileSync } from 'node:child_process';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { canonicalKey, parseConfig } from '../../../../src/programs/specs/git/config-file.ts';

function readByGit(text: string) {
  const env = { PATH: process.env.PATH, GIT_CONFIG_NOSYSTEM: '1' };
  const listing = execFileSync('git', ['config', '--file', '-', '--list', '-z'], { input: text, env, cwd: '/' });
  return String(listing)
    .split('\0')
    .slice(0, -1)
    .map((entry) => (entry.includes('\n') ? entry.split(/\n(.*)/s).slice(0, 2) : [entry, 'true']));
}

describe('parseConfig agrees with git', () => {
  test.each([
    ['a byte order mark and CRLF', '\uFEFF[core]\r\n\tpager = less -R\r\n\teditor = vi \\\r\n-n\r\n'],
    ['case', '[Remote "Origin"]\nURL = x\n[Old.Style]\nKey = y'],
    ['a key on the header line', '[alias] st = status'],
    ['a key with no value', '[core]\n\tbare\n'],
    ['comments', '# a\n[a] ; b\nk = v # c \\\nl = "w ; x"\nm = y # \\"\nn = z'],
    ['escapes', '[a "b\\"c"]\nk = "x\\ty\\\\" \\"z\\"'],
  ])('on %s', (_, text) => {
    expect(parseConfig(text)).toEqual(readByGit(text));
  });

  test('on generated values', () => {
    const part = fc.constantFrom('a', ' ', '"b #"', '""', '\\n', '\\\\', '\\"', '\\\n', '=', '[', "'", '!');
    const line = fc
      .tuple(fc.array(part), fc.constantFrom('', ' ; c', '#\\'))
      .map(([parts, end]) => `k =${parts.join('')}${end}`);
    fc.assert(
      fc.property(fc.array(line, { minLength: 5 }), (lines) => {
        const text = `[s]\n${lines.join('\n')}\n`;
        expect(parseConfig(text)).toEqual(readByGit(text));
      }),
      { seed: 1, numRuns: 40 },
    );
  });
});

test('a long run of comments does not exhaust the stack', () => {
  expect(parseConfig(`${'# note\n'.repeat(500_000)}[a]\nb = c`)).toEqual([['a.b', 'c']]);
});

test('only the subsection of a key keeps its case', () => {
  expect(canonicalKey('Filter.My.Tool.Clean')).toBe('filter.My.Tool.clean');
});
