import { cpSync, readdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import manifest from '../../package.json' with { type: 'json' };
import { commands } from '../../src/cli/commands.ts';
import { GUARD, workspace } from '../support/workspace.ts';

const listed = Object.keys(commands).filter((name) => commands[name].summary);

test('--version, through a link as npm installs it', async () => {
  const space = workspace();
  symlinkSync(GUARD, space.path('guard'));
  expect(await space.spawn('./guard', ['--version'])).toMatchObject({ exitCode: 0, stdout: `${manifest.version}\n` });
});

test('--help lists every command', async () => {
  const { stdout } = await workspace().guard(['--help']);
  expect(stdout.match(/^ {2}\w+(?= {2})/gm).map((name) => name.trim())).toEqual(listed);
});

test.each(listed)('%s --help has usage and examples', async (name) => {
  const { stdout, exitCode } = await workspace().guard([name, '--help']);
  expect(exitCode).toBe(0);
  expect(stdout).toMatch(new RegExp(`Usage:\\s+guard ${name}[^]*Examples:`));
});

test.each([
  [[], 'Usage: guard'],
  [['frobnicate'], "unknown command 'frobnicate'"],
  [['constructor'], "unknown command 'constructor'"],
  [['\x1b[2J'], "unknown command '\\e[2J'"],
  [['run'], 'no command given'],
  [['run', '--'], 'no command given'],
  [['run', '--fast', '--', 'true'], 'unknown option --fast'],
  [['run', '--mode', 'loose', '--', 'true'], "--mode must be one of enforce, audit, not 'loose'"],
  [['run', '--timeout', 'soon', '--', 'true'], "--timeout must be a positive duration such as 30s or 5m, not 'soon'"],
  [['run', '--report', '--', 'true'], '--report needs a value'],
])('%j is a usage error', async (args, message) => {
  expect(await workspace().guard(args)).toMatchObject({
    exitCode: 2,
    stdout: '',
    stderr: expect.stringContaining(message),
  });
});

test('a code cache that does not fit is replaced', async () => {
  const space = workspace();
  for (const part of ['dist', 'node_modules/@koromix']) cpSync(part, space.path(part), { recursive: true });
  const echo = async () => (await space.spawn('dist/bin/guard', ['run', '--', 'echo ok'])).stdout;
  await echo();
  const cache = `dist/cli/cache/${readdirSync(space.path('dist/cli/cache')).find((name) => name.startsWith('run-'))}`;
  writeFileSync(space.path(cache), 'stale');
  expect(await echo()).toBe('ok\n');
  expect(space.read(cache)).not.toBe('stale');
});
