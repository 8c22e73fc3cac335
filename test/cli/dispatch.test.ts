import { symlinkSync } from 'node:fs';
import { build } from 'esbuild';
import { expect, test } from 'vitest';
import manifest from '../../package.json' with { type: 'json' };
import { lazySpecs } from '../../scripts/lazy-specs.ts';
import { commands } from '../../src/cli/commands.ts';
import { builtInSpec } from '../../src/programs/built-in-spec.ts';
import { indexSpecs } from '../../src/programs/spec-index.ts';
import { BUILT_IN_SPECS } from '../../src/programs/specs/index.ts';
import { GUARD, workspace } from '../support/workspace.ts';

const listed = Object.keys(commands).filter((name) => commands[name].summary);

test('--version, through a link as npm installs it', async () => {
  const space = workspace();
  symlinkSync(GUARD, space.path('guard'));
  expect(await space.spawn('./guard', ['--version'])).toMatchObject({ exitCode: 0, stdout: `${manifest.version}\n` });
});

test('--help lists every command', async () => {
  const { stdout } = await workspace().guard(['--help']);
  expect(stdout.match(/^ {2}[\w-]+(?= {2})/gm).map((name) => name.trim())).toEqual(listed);
});

test.each(listed)('%s --help has usage and examples', async (name) => {
  const { stdout, exitCode } = await workspace().guard([name, '--help']);
  expect(exitCode).toBe(0);
  expect(stdout).toMatch(new RegExp(`Usage:\\s+guard ${name}[^]*Examples:`));
});

test.each(['guards enable --help', 'guards disable fs-home -h', 'serve status --help', 'hook claude install -h'])(
  '%s prints the help and does nothing',
  async (line) => {
    const args = line.split(' ');
    const { guard } = workspace();
    expect(await guard(args)).toMatchObject({ exitCode: 0, stdout: (await guard([args[0], '--help'])).stdout });
  },
);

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

test('the bundle, which loads specs lazily, finds the same spec for every name', async () => {
  const space = workspace();
  const options = { bundle: true, format: 'esm', outfile: space.path('lazy.mjs'), plugins: [lazySpecs] };
  await build({ ...options, entryPoints: ['src/programs/built-in-spec.ts'] });
  const outline = (spec) => spec && [spec.name, spec.options, Object.keys(spec)];
  const lazy = await import(space.path('lazy.mjs'));
  for (const name of [...indexSpecs(BUILT_IN_SPECS).keys(), '', 'no-such-program', 'ls\t0']) {
    expect(outline(lazy.builtInSpec(name)), name).toEqual(outline(builtInSpec(name)));
  }
});
