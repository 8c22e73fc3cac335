import { readdirSync, readlinkSync } from 'node:fs';
import { expect, test } from 'vitest';
import { compileFixture } from '../support/fixtures.ts';
import { readRecords } from '../support/library.ts';
import { eventually, isRunning, killAfterTest, statusOf, transcriptOf } from '../support/processes.ts';
import { GUARD, workspace } from '../support/workspace.ts';

const execBy = compileFixture('exec-by');
const HIDDEN_TOUCH = '$(rev <<<hcuot) trace';

test('a background job outlives the answer, supervised, and the supervisor leaves with it', async () => {
  const space = workspace();
  const job = `(until [ -e go ]; do sleep 0.02; done; ${HIDDEN_TOUCH}) >/dev/null 2>&1 & echo $!`;
  const { stdout, exitCode } = await space.guard(['run', '--report', 'report', '--', job]);
  const supervisor = Number(statusOf(killAfterTest(Number(stdout)), 'TracerPid'));
  expect(exitCode).toBe(0);
  expect(isRunning(supervisor)).toBe(true);
  space.write('go', '');
  await eventually(() => isRunning(supervisor)).toBe(false);
  expect(space.exists('trace')).toBe(false);
  expect(readRecords(space.read('report')).at(-1)).toMatchObject({ argv: ['touch', 'trace'], refused: true });
});

test.runIf(process.getuid() === 0)("the supervisor holds neither the caller's streams nor its directory", async () => {
  const { stdout } = await workspace().run('sleep 30 >/dev/null 2>&1 & echo $!');
  const supervisor = statusOf(killAfterTest(Number(stdout)), 'TracerPid');
  const links = ['cwd', 'fd/0', 'fd/1', 'fd/2'].map((name) => readlinkSync(`/proc/${supervisor}/${name}`));
  expect(links).toEqual(['/', '/dev/null', '/dev/null', '/dev/null']);
  expect(readdirSync(`/proc/${supervisor}/fd`).length).toBeLessThan(30);
});

test('--timeout ends the whole tree, whatever it ignores or wherever it hides', async () => {
  const source = "trap '' TERM; setsid sleep 30 & echo $!; (sleep 30 & echo $!); kill -STOP $$";
  const { stdout, stderr, exitCode } = await workspace().guard(['run', '--timeout', '1s', '--', source]);
  expect({ exitCode, stderr }).toEqual({ exitCode: 124, stderr: '' });
  expect(stdout.trim().split('\n').map(Number).map(isRunning)).toEqual([false, false]);
});

test('--timeout ends a background job after the answer', async () => {
  const { stdout, exitCode } = await workspace().guard([
    'run',
    '--timeout=1',
    '--',
    'sleep 30 >/dev/null 2>&1 & echo $!',
  ]);
  expect(exitCode).toBe(0);
  await eventually(() => isRunning(Number(stdout))).toBe(false);
});

test('when the supervisor dies, so does everything', async () => {
  const child = workspace().run('setsid sleep 30 & echo $!; wait');
  const output = transcriptOf(child.stdout);
  await eventually(output).toContain('\n');
  const job = killAfterTest(Number(output()));
  process.kill(Number(statusOf(job, 'TracerPid')), 'SIGKILL');
  expect(await child).toMatchObject({ exitCode: 125, stderr: expect.stringContaining('guard: the supervisor died') });
  await eventually(() => isRunning(job)).toBe(false);
});

test.each([
  ['ptrace is forbidden', [execBy, 'without-ptrace'], /cannot use ptrace.*seccomp profile/],
  ['seccomp is missing', [execBy, 'without-seccomp'], /cannot install a seccomp filter/],
  ['another tracer is there', ['strace', '-fo', '/dev/null'], /traced by strace/],
])('when %s, nothing runs and 125 names the cause', async (_cause, [wrapper, ...args], message) => {
  const space = workspace();
  const { exitCode, stderr } = await space.spawn(wrapper, [...args, GUARD, 'run', '--', ': >trace']);
  expect(stderr).toMatch(message);
  expect(exitCode).toBe(125);
  expect(space.exists('trace')).toBe(false);
});

test('works where process_vm_readv is forbidden', async () => {
  const { stdout, stderr } = await workspace().spawn(execBy, [
    'without-vm-readv',
    GUARD,
    'run',
    '--',
    `uname; ${HIDDEN_TOUCH}`,
  ]);
  expect(stdout).toBe('Linux\n');
  expect(stderr).toContain('Operation not permitted');
});

test('guard inside guard runs under the outer one', async () => {
  const space = workspace();
  const inner = `${GUARD} run --report inner -- 'uname; exit 3'; echo $?; ${GUARD} run --timeout .2 -- 'sleep 30; :'`;
  const { stdout, exitCode } = await space.guard(['run', '--report', 'outer', '--', inner]);
  expect({ stdout, exitCode }).toEqual({ stdout: 'Linux\n3\n', exitCode: 124 });
  expect(readRecords(space.read('inner')).at(-1)).toMatchObject({ exitCode: 3, nested: true });
  expect(readRecords(space.read('outer')).map(({ argv }) => argv)).toContainEqual(['uname']);
});

test('says once why a second tracer fails', async () => {
  const { stderr } = await workspace().run('strace true');
  expect(stderr.match(/^guard: .*/gm)).toEqual([expect.stringContaining('one tracer')]);
});

test('as PID 1 it reaps orphans and reports a signal in its exit code', async ({ skip }) => {
  const space = workspace();
  const asInit = ['-rpf', '--mount-proc'];
  skip((await space.spawn('unshare', [...asInit, 'true'])).failed, 'no PID namespaces');
  const source =
    'pid=$(sleep 0.01 & echo $!); while [ -e /proc/$pid ]; do sleep 0.01; done; kill -TERM 1; sleep 30 & wait';
  const { exitCode } = await space.spawn('unshare', [...asInit, GUARD, 'run', '--', source]);
  expect(exitCode).toBe(143);
});
