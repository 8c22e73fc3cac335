import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { LockFile } from '../../src/host/lock-file.ts';
import { workspace } from '../support/workspace.ts';

const LOCK = '.guard/lock.json';
/** As the first release wrote it. Every later one must open it, so it is never edited. */
const FIRST_FORMAT = readFileSync(new URL('fixtures/lock-1.txt', import.meta.url), 'utf8');

function lockWith(text: string) {
  const space = workspace({ [LOCK]: text });
  return { space, file: new LockFile(space.cwd, space.cwd, space.env) };
}

test.each([
  ['as written', FIRST_FORMAT],
  ['with a BOM and CRLF', `\uFEFF${FIRST_FORMAT.replaceAll('\n', '\r\n')}`],
  ['with a comment and a last comma', FIRST_FORMAT.replace('"uname"', '"uname", // for the banner')],
])('the first format opens %s', (_, text) => {
  expect(lockWith(text).file.read()).toEqual(
    new Map([
      ['./configure', new Set()],
      ['make', new Set(['sh -c uname | cat', 'uname'])],
    ]),
  );
});

test.each([
  ['{"version":2,"starts":{}}', /upgrade guard/],
  ['{"version":1,"starts":{"make":"cc"}}', /is damaged/],
  ['{"version":1,"starts":[]}', /is damaged/],
  ['<<<<<<< HEAD', /lock.json:1: invalid JSON/],
  ['', /invalid JSON/],
  ['{"version":1,"starts":{"a":[],"a":[]}}', /given twice/],
])('%j is refused', (text, message) => expect(() => lockWith(text).file.read()).toThrow(message));

test('entries merge in order, whatever their names', async () => {
  const { file } = lockWith(FIRST_FORMAT);
  const learned = new Map([
    ['make', new Set(['uname', 'cc'])],
    ['__proto__', new Set(['x'])],
  ]);
  expect(await file.add(learned)).toBe(2);
  expect([...file.read()].map(([starter, entries]) => [starter, ...entries])).toEqual([
    ['./configure'],
    ['__proto__', 'x'],
    ['make', 'cc', 'sh -c uname | cat', 'uname'],
  ]);
});
