import { expect, test } from 'vitest';
import { check, recommended } from '../../../src/index.ts';
import { GUARDS } from '../../../src/policy/guards/index.ts';
import { DISGUISES } from '../../../src/views/browser/playground/disguises.ts';
import { tryExec } from '../../../src/views/browser/playground/try-exec.ts';
import { WORLD } from '../../../src/views/browser/playground/world.ts';

test.each(Object.entries(DISGUISES))('the table is right about: %s', (name, command) => {
  expect(check(command, recommended, WORLD).decision).toMatch(name.startsWith('Only') ? /allow|delegate/ : /deny/);
});

test("every guard's examples hold in the playground's project", () => {
  const wrong = GUARDS.flatMap(({ id, stops, spares }) => {
    const isStopped = (command: string) =>
      check(command, recommended, WORLD).reasons.some((reason) => reason.id === id);
    return [...stops.filter((command) => !isStopped(command)), ...spares.filter(isStopped)];
  });
  expect(wrong).toEqual([]);
});

test.each([
  ['ls; $(rev <<<di)', 'ls', 'predicted'],
  ['ls; $(rev <<<di)', 'id', 'unpredicted'],
  ['make test', 'make test', 'predicted'],
  ['make test', '/bin/make test', 'predicted'],
  ['rm -rf "$(head -1 target.txt)"', 'rm -rf build', 'predicted'],
  ['rm -rf "$(head -1 target.txt)"', 'rm -rf ~', 'denied'],
  ['git reset --hard', 'ls', 'The policy stops the command before it starts, so no exec is reached.'],
  ['ls', 'ls | wc', 'Type one program and its arguments.'],
])('under %s, an exec of %s is %s', (source, exec, expected) => {
  const verdict = tryExec(source, recommended, exec);
  expect(typeof verdict === 'string' ? verdict : verdict.status).toBe(expected);
});
