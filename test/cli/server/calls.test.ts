import { readdirSync, readFileSync, rmSync } from 'node:fs';
import { setTimeout } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { eventually, isRunning, killAfterTest, transcriptOf } from '../../support/processes.ts';
import { DISASTER, HOOK, PRINT_TRACER, serverSpace } from '../../support/server.ts';
import { GUARD, GUARD_BASH } from '../../support/workspace.ts';

test("the command is the caller's child, with its limits, directory, environment and descriptors", async () => {
  const space = serverSpace({ 'sub/file': 'from 5\n' });
  const { stdout: worker } = await space.spawn(GUARD_BASH, ['-c', PRINT_TRACER], { env: { FIRST: 'leaked' } });
  const source = `${PRINT_TRACER}; ulimit -n; nice; pwd; echo "$FIRST$SECOND"; cat <&5; [ $PPID = $CALLER ] && echo child`;
  const caller = 'cd sub; ulimit -n 77; CALLER=$$ SECOND=own exec nice -n 19 "$0" run -- "$1" 5<file';
  const { stdout } = await space.spawn('bash', ['-c', caller, GUARD, source]);
  expect(stdout).toBe(`${worker}77\n19\n${space.path('sub')}\nown\nfrom 5\nchild\n`);
});

test('an edited configuration or script counts from the next call', async () => {
  const space = serverSpace({ script: '#!/bin/sh\nuname\n' });
  const worker = await space.startWorker();
  const decide = async () => (await space.guard(['check', '--', './script'])).exitCode;
  expect(await decide()).toBe(0);
  for (const file of ['../home/.config/guard/config.toml', '.guard/project.toml']) {
    space.write(file, '[[rules]]\ndecision = "deny"\ncommand = "uname"\n');
    expect([await decide(), (await space.run('./script')).exitCode]).toEqual([1, 126]);
    rmSync(space.path(file));
    expect([await decide(), (await space.run('./script')).exitCode]).toEqual([0, 0]);
  }
  space.write('script', '#!/bin/sh\narch\n');
  expect((await space.run('./script')).exitCode).toBe(0);
  expect(await space.tracer()).toBe(worker);
});

test('a slow run, or a hook whose input is slow, holds up no other call, and more workers join', async () => {
  const space = serverSpace();
  const first = await space.startWorker();
  const slow = space.run(`${PRINT_TRACER}; read line`, { stdio: ['pipe', 'pipe', 'pipe'] });
  await eventually(transcriptOf(slow.stdout)).toBe(`${first}\n`);
  const second = await space.tracer();
  expect(await space.workers()).toEqual(expect.arrayContaining([first, second]));
  const hook = space.guard(HOOK, { stdio: ['pipe', 'pipe', 'pipe'] });
  await eventually(() => space.tracer()).not.toBe(second);
  hook.stdin.end(DISASTER);
  slow.stdin.end('\n');
  expect((await hook).stdout).toContain('"deny"');
  expect((await slow).exitCode).toBe(0);
});

test('64 callers at once each get their own answer', async () => {
  const space = serverSpace();
  await space.guard(['serve']);
  const numbers = Array.from({ length: 64 }, (_, index) => index);
  const results = await Promise.all(numbers.map((N) => space.run('/bin/echo $N; exit $N', { env: { N: String(N) } })));
  expect(results.map(({ stdout, exitCode }) => [stdout, exitCode])).toEqual(numbers.map((N) => [`${N}\n`, N]));
});

test.runIf(process.getuid() === 0)('no kind of call leaves a descriptor or a timer in the worker', async () => {
  const space = serverSpace();
  const worker = await space.startWorker();
  const round = async () => {
    await space.guard(['run', '--report', 'report', '--timeout', '50ms', '--', 'sleep 30']);
    await space.guard(['run', '--report', 'report', '--', '$(rev <<<di)']);
    await space.guard(['check', '--policy', 'missing', '--', 'true']);
    await space.guard(HOOK, { input: DISASTER });
    await space.run('true');
  };
  const held = () => [readdirSync(`/proc/${worker}/fd`).length, readFileSync(`/proc/${worker}/timers`, 'utf8')];
  await round();
  await setTimeout(50);
  const before = held();
  await round();
  await round();
  await eventually(held).toEqual(before);
  expect(await space.tracer()).toBe(worker);
});

test('after an idle worker is killed, a call is supervised all the same, and its slot is taken again', async () => {
  const space = serverSpace();
  const worker = await space.startWorker();
  process.kill(worker, 'SIGKILL');
  await eventually(() => isRunning(worker)).toBe(false);
  expect(await space.workers()).toEqual([]);
  expect(await space.tracer()).not.toBe(worker);
  const next = await space.startWorker();
  expect(readdirSync(space.directory)).toEqual(['0', `pid-${next}`]);
});

test('a worker that is killed during a run takes that command with it, and no other', async () => {
  const space = serverSpace();
  await space.guard(['serve']);
  const start = async () => {
    const child = space.run(`${PRINT_TRACER}; read line; : >"$line"`, { stdio: ['pipe', 'pipe', 'pipe'] });
    const output = transcriptOf(child.stdout);
    await eventually(output).toContain('\n');
    return { child, worker: Number(output()) };
  };
  const [doomed, spared] = [await start(), await start()];
  process.kill(doomed.worker, 'SIGKILL');
  expect(await doomed.child).toMatchObject({ exitCode: 125, stderr: expect.stringContaining('supervisor died') });
  spared.child.stdin.end('trace\n');
  expect((await spared.child).exitCode).toBe(0);
  expect(space.exists('trace')).toBe(true);
});

test('an idle worker that is stopped is passed over, and recovers', async () => {
  const space = serverSpace();
  const worker = killAfterTest(await space.startWorker());
  process.kill(worker, 'SIGSTOP');
  expect(await space.tracer()).not.toBe(worker);
  process.kill(worker, 'SIGCONT');
  await eventually(() => space.tracer()).toBe(worker);
});

test('a worker that is stopped during a run is continued', async () => {
  const space = serverSpace();
  const worker = await space.startWorker();
  const child = space.run('echo ready; read line; uname', { stdio: ['pipe', 'pipe', 'pipe'] });
  await eventually(transcriptOf(child.stdout)).toBe('ready\n');
  process.kill(worker, 'SIGSTOP');
  child.stdin.end('\n');
  expect(await child).toMatchObject({ exitCode: 0, stdout: 'ready\nLinux\n' });
});
