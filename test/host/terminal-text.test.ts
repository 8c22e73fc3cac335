import fc from 'fast-check';
import { expect, test } from 'vitest';
import { printable, printableArgv } from '../../src/host/terminal-text.ts';
import { workspace } from '../support/workspace.ts';

test('escapes what would drive a terminal or reorder a line', () => {
  expect(printable('a\n\x1b[2J\x07\x9b\u202eé')).toBe('a\\n\\e[2J\\x07\\u009b\\u202eé');
});

test('Bash reads a printed argument vector back as it was', async () => {
  const unit = fc.constantFrom(...'ab \'"\\$`*~#\n\t\x1b\x01\x9b\u202eé');
  const words = fc.sample(fc.string({ unit }), { seed: 1, numRuns: 300 });
  const { stdout } = await workspace().bash(`printf '%s\\0' ${printableArgv(words)}`);
  expect(stdout.split('\0').slice(0, -1)).toEqual(words);
});
