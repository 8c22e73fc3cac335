import { expect, test } from 'vitest';
import { deny } from '../../src/policy/policy.ts';
import { compileFixture } from '../support/fixtures.ts';
import { runIn } from '../support/library.ts';
import { workspace } from '../support/workspace.ts';

const race = compileFixture('race');
const policy = { default: 'delegate', rules: [deny('touch', { args: ['trace'] })] };

test.each([
  ['path', '/usr/bin/touch', 'path /usr/bin/uname /usr/bin/touch program trace'],
  ['argv', 'trace', 'argv other trace /usr/bin/touch -'],
])('a thread that rewrites the %s to %s during the exec never wins', async (_part, _value, words) => {
  const space = workspace();
  const { execs } = await runIn(space, `${race} 1200 ${words}`, { policy });
  expect(space.exists('trace')).toBe(false);
  // All three outcomes show that the race was real.
  expect(execs.slice(1).some(({ refused }) => !refused)).toBe(true);
  expect(execs.some(({ refused, killed }) => refused && !killed)).toBe(true);
  expect(execs.some(({ killed }) => killed)).toBe(true);
});
