import { cpSync, mkdirSync, readdirSync, statSync } from 'node:fs';
import { expect, test } from 'vitest';
import { workspace } from '../support/workspace.ts';

const SUPERVISORS_ARGUMENTS = `tr '\\0' ' ' < "/proc/$(grep TracerPid /proc/self/status | cut -f2)/cmdline"`;

/** A copy of the build in another place, with or without what is cached. */
function install({ withCache }) {
  const space = workspace({ 'shim/node': `#!/bin/sh\nexec '${process.execPath}' "$@"\n` });
  const filter = (path) => withCache || !path.includes('cli/cache');
  for (const part of ['dist/bin', 'dist/cli', 'node_modules/@koromix']) {
    cpSync(part, space.path(part), { recursive: true, filter });
  }
  mkdirSync(space.path('dist/cli/cache'), { recursive: true });
  return {
    ...space,
    guard: (...args) => space.spawn('dist/bin/guard', args),
    cached: (pattern) => readdirSync(space.path('dist/cli/cache')).filter((name) => pattern.test(name)),
  };
}

test('an install that has been moved starts from the snapshot it came with', async () => {
  const space = install({ withCache: true });
  const { stdout } = await space.guard('run', '--', SUPERVISORS_ARGUMENTS);
  expect(stdout).toContain(`--snapshot-blob ${space.path('dist/cli/cache/snapshot-')}`);
});

test('each kind of call has its own snapshot made, and answers from it', async () => {
  const space = install({ withCache: false });
  await space.guard('check', '--', 'ls');
  await expect
    .poll(() => space.cached(/^snapshot-/), { timeout: 60_000 })
    .toEqual([expect.stringMatching(/^snapshot-deciding-\w+$/)]);
  space.write('dist/cli/boot.cjs', 'process.exit(99)');
  expect(await space.guard('check', '--', 'python3 -c "import os; os.system(\'rm -rf ~\')"')).toMatchObject({
    exitCode: 1,
  });
}, 70_000);

test('a call that finds no snapshot works, and has one made for the next', async () => {
  const space = install({ withCache: false });
  const first = await space.guard('run', '--', SUPERVISORS_ARGUMENTS);
  expect(first).toMatchObject({ exitCode: 0, stderr: '', stdout: expect.not.stringContaining('--snapshot-blob') });
  await expect.poll(() => space.cached(/^snapshot-running-\w+$/), { timeout: 60_000 }).toHaveLength(1);
  expect((await space.guard('run', '--', SUPERVISORS_ARGUMENTS)).stdout).toContain('--snapshot-blob');
}, 70_000);

test('a snapshot that cannot be made is not put in place, and calls go on without it', async () => {
  const space = install({ withCache: false });
  space.write('dist/cli/snapshot.cjs', 'throw new Error("no snapshot today")');
  expect(await space.guard('--snapshot')).toMatchObject({ exitCode: 125 });
  expect(await space.guard('check', '--', 'ls')).toMatchObject({ exitCode: 0, stdout: 'allow\n' });
  const sizes = space.cached(/^snapshot/).map((name) => [name, statSync(space.path(`dist/cli/cache/${name}`)).size]);
  expect(sizes).toEqual([[expect.stringMatching(/\.draft$/), 0]]);
});

test('a Node behind a script gets a code cache instead, and one that does not fit is replaced', async () => {
  const space = install({ withCache: false });
  const echo = async () => (await space.guard(`--node=${space.path('shim/node')}`, 'run', '--', 'echo ok')).stdout;
  await echo();
  expect(space.cached(/./)).toEqual([expect.stringMatching(/^run-/)]);
  const cache = `dist/cli/cache/${space.cached(/./)[0]}`;
  space.write(cache, 'stale');
  expect(await echo()).toBe('ok\n');
  expect(space.read(cache)).not.toBe('stale');
});

test("the launcher's settings for Node reach neither the analysis nor the command, and the caller's do", async () => {
  const space = workspace();
  const source = 'echo "${GLIBC_TUNABLES-unset}"';
  for (const [env, value] of [
    [{}, 'unset'],
    [{ GLIBC_TUNABLES: 'glibc.malloc.check=0' }, 'glibc.malloc.check=0'],
  ]) {
    expect((await space.run(source, { env })).stdout).toBe(`${value}\n`);
    const { stdout } = await space.guard(['explain', '--', 'ls "x${GLIBC_TUNABLES-unset}"'], { env });
    expect(stdout).toContain(`x${value}`);
  }
});
