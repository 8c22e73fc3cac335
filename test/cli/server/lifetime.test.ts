import { chmodSync, cpSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { eventually, isRunning, killAfterTest, statusOf } from '../../support/processes.ts';
import { DISASTER, HOOK, PRINT_TRACER, serverSpace } from '../../support/server.ts';
import { GUARD_BASH, workspace } from '../../support/workspace.ts';

test('serve starts workers that answer calls, once, and stop ends them', async () => {
  const space = serverSpace();
  expect(await space.guard(['serve', 'status'])).toMatchObject({ exitCode: 1, stdout: 'not running\n' });
  const started = await space.guard(['serve']);
  expect(started).toMatchObject({ exitCode: 0, stdout: expect.stringMatching(/^running: pid \d+, \d+, in /) });
  const pids = await space.workers();
  expect(pids).toContain(await space.tracer());
  expect((await space.guard(['serve'])).stdout).toBe(started.stdout);
  expect(await space.guard(['serve', 'stop'])).toMatchObject({ exitCode: 0, stdout: 'stopped\n' });
  expect(await space.guard(['serve', 'stop'])).toMatchObject({ exitCode: 0, stdout: 'not running\n' });
  await eventually(() => pids.filter(isRunning)).toEqual([]);
  expect(readdirSync(space.directory)).toEqual([]);
});

test('a hook starts a server and then uses it; run, check and hook status start none', async () => {
  const space = serverSpace();
  await Promise.all([
    space.run('true'),
    space.guard(['check', '--', 'true']),
    space.guard(['hook', 'claude', 'status']),
  ]);
  expect(await space.workers()).toEqual([]);
  const cold = await space.guard(HOOK, { input: DISASTER });
  const pids = await space.workers();
  const warm = await space.guard(HOOK, { input: DISASTER });
  const withoutLogId = (text: string) => text.replace(/guard why \w+/, '');
  expect(withoutLogId(warm.stdout)).toBe(withoutLogId(cold.stdout));
  expect(warm.stdout).toContain('"deny"');
  expect(await space.workers()).toEqual(pids);
  expect([await space.tracer()]).toEqual(pids);
});

test('GUARD_SERVER=off neither uses a server nor starts one', async () => {
  const space = serverSpace();
  const worker = await space.startWorker();
  const { stdout } = await space.spawn(GUARD_BASH, ['-c', PRINT_TRACER], { env: { GUARD_SERVER: 'off' } });
  expect(Number(stdout)).not.toBe(worker);
  expect(await space.workers()).toEqual([worker]);
});

test("a state directory's path may be longer than a socket's address", async () => {
  const space = serverSpace();
  space.env.XDG_STATE_HOME = join(space.home, 'é '.repeat(60));
  const worker = await space.startWorker();
  expect(await space.tracer()).toBe(worker);
});

test('workers leave when idle', async () => {
  const space = serverSpace();
  const { stdout } = await space.guard(['serve', '--json', '--idle', '1500ms']);
  const { pids } = JSON.parse(stdout);
  expect(pids).not.toEqual([]);
  await eventually(() => pids.filter(isRunning)).toEqual([]);
});

test('a worker leaves when its directory is deleted', async () => {
  const space = serverSpace();
  const worker = await space.startWorker();
  rmSync(space.directory, { recursive: true });
  await eventually(() => isRunning(worker)).toBe(false);
});

test('a background job stays supervised after stop, and its worker leaves with it', async () => {
  const space = serverSpace();
  const worker = await space.startWorker();
  const job = '(until [ -e go ]; do sleep 0.02; done; $(rev <<<hcuot) trace) >/dev/null 2>&1 & echo $!';
  const pid = killAfterTest(Number((await space.run(job)).stdout));
  await space.guard(['serve', 'stop']);
  expect(Number(statusOf(pid, 'TracerPid'))).toBe(worker);
  space.write('go', '');
  await eventually(() => isRunning(worker)).toBe(false);
  expect(space.exists('trace')).toBe(false);
});

test('a new version of guard answers the very next call', async () => {
  const install = workspace().cwd;
  for (const part of ['dist', 'node_modules/@koromix']) {
    cpSync(part, join(install, part), { recursive: true, filter: (path) => !path.includes('cache') });
  }
  const guard = join(install, 'dist/bin/guard');
  const space = serverSpace({}, guard);
  const worker = await space.startWorker();
  expect(await space.tracer()).toBe(worker);
  expect(Number((await space.run(PRINT_TRACER)).stdout), 'another install').not.toBe(worker);

  const bundle = join(install, 'dist/cli/main.cjs');
  writeFileSync(bundle, readFileSync(bundle, 'latin1').replaceAll('command not found', 'new version'), 'latin1');
  expect((await space.spawn(guard, ['run', '--', 'no-such-program', 'x'])).stderr).toContain('new version');
  await eventually(() => isRunning(worker)).toBe(false);
});

test('a directory that others may enter is not used', async () => {
  const space = serverSpace();
  const worker = await space.startWorker();
  chmodSync(space.directory, 0o755);
  expect(await space.tracer()).not.toBe(worker);
  expect(await space.guard(['serve'])).toMatchObject({ exitCode: 125, stderr: expect.stringContaining('mode 700') });
  chmodSync(space.directory, 0o700);
});

test('a call is answered where no server can be made', async () => {
  const space = serverSpace();
  mkdirSync(space.env.XDG_STATE_HOME, { recursive: true });
  writeFileSync(join(space.env.XDG_STATE_HOME, 'guard'), '');
  expect(await space.spawn(GUARD_BASH, ['-c', 'echo ran'])).toMatchObject({ exitCode: 0, stdout: 'ran\n', stderr: '' });
  expect(await space.guard(['serve'])).toMatchObject({
    exitCode: 125,
    stderr: expect.stringContaining('cannot start'),
  });
});

test("a supervisor under its caller's CPU limit does not stay", async () => {
  const space = serverSpace();
  expect((await space.bash(`ulimit -t 60; ${GUARD_BASH} -c 'echo ran'`)).stdout).toBe('ran\n');
  expect(await space.workers()).toEqual([]);
});

test.each([['restart'], ['status', 'now'], ['--idle', 'soon']])('serve %s is a usage error', async (...args) => {
  expect((await workspace().guard(['serve', ...args])).exitCode).toBe(2);
});
