import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { noticesOf } from '../../scripts/notices.ts';
import { workspace } from '../support/workspace.ts';

test.each(['unbash', 'ink', 'react', 'yoga-layout'])('the build ships the notice of %s', (name) => {
  const notices = readFileSync('dist/THIRD-PARTY-NOTICES.txt', 'utf8').split(/^== /m);
  expect(notices.find((notice) => notice.startsWith(`${name} `))).toMatch(/Copyright/);
});

test('a bundled package with no notice fails the build', () => {
  const space = workspace({ 'node_modules/bare/package.json': '{ "name": "bare" }' });
  const inputs = { [space.path('node_modules/bare/index.js')]: { bytesInOutput: 1 } };
  expect(() => noticesOf([{ inputs, bytes: 1, imports: [], exports: [] }])).toThrow('scripts/notices/bare.txt');
});
