import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync, readFileSync } from 'node:fs';
import { PassThrough } from 'node:stream';
import { expect, test } from 'vitest';
import { analyze } from '../../src/analysis/analyze.ts';
import { runIn } from '../support/library.ts';
import { eventually, isRunning, killAfterTest } from '../support/processes.ts';
import { workspace } from '../support/workspace.ts';

test('holds the command to the analysis that it is given, and leaves stderr to Bash', async () => {
  const result = await runIn(workspace({ secret: 'hidden' }), 'ls; cat secret', { analysis: analyze('ls') });
  expect(result).toMatchObject({
    exitCode: 126,
    stdout: 'secret',
    stderr: 'bash: line 1: /usr/bin/cat: Operation not permitted',
    execs: [
      { argv: ['ls'], status: 'predicted', refused: false },
      { argv: ['cat', 'secret'], status: 'unpredicted', refused: true, refusal: { id: 'unpredicted' } },
    ],
  });
});

test.each([
  ['exit 3', {}, { exitCode: 3, signal: null }],
  ['kill -TERM $$', {}, { exitCode: null, signal: 'SIGTERM' }],
  ['sleep 30', { timeout: 100 }, { exitCode: 124, timedOut: true }],
  ['cat', { input: 'é' }, { stdout: 'é' }],
  ['cat', {}, { stdout: '', exitCode: 0 }],
  ['true', { input: 'x'.repeat(1 << 22) }, { exitCode: 0 }],
  ['uname', { buffer: false }, { stdout: '', execs: [] }],
  ['$(rev <<<emanu)', { mode: 'audit' }, { exitCode: 0, stdout: 'Linux' }],
  ['echo ran', { signal: AbortSignal.abort() }, { aborted: true, stdout: '' }],
])('case %#: %s', async (source, options, expected) => {
  expect(await runIn(workspace(), source, options)).toMatchObject(expected);
});

test('the command does not inherit the channel to the library', async () => {
  const space = workspace();
  const plain = await space.bash('ls /proc/self/fd', { stripFinalNewline: true });
  expect((await runIn(space, 'ls /proc/self/fd')).stdout).toBe(plain.stdout);
});

test('keeps all the output of a command that ends at once', async () => {
  const { stdout } = await runIn(workspace(), 'head -c 5000000 /dev/zero');
  expect(stdout).toHaveLength(5_000_000);
});

test('does not read ~/.bashrc, though its input is a socket', async () => {
  const space = workspace({ '../home/.bashrc': 'echo from-bashrc\n' });
  expect((await runIn(space, 'true', { input: 'x' })).stdout).toBe('');
});

test('streams input, output and execs while the command runs', async () => {
  const input = new PassThrough();
  const events: string[] = [];
  const running = runIn(workspace(), 'cat', {
    input,
    onStdout: (chunk) => events.push(String(chunk)),
    onExec: ({ argv }) => events.push(argv[0]),
  });
  await eventually(() => events).toEqual(['cat']);
  input.write('early');
  await eventually(() => events).toEqual(['cat', 'early']);
  input.end();
  expect((await running).exitCode).toBe(0);
});

test('aborting kills the whole tree', async () => {
  const controller = new AbortController();
  const result = await runIn(workspace(), "trap '' TERM; setsid sleep 30 & echo $!; wait", {
    signal: controller.signal,
    onStdout: () => controller.abort(),
  });
  expect(result).toMatchObject({ aborted: true, exitCode: null });
  expect(isRunning(Number(result.stdout))).toBe(false);
});

test('aborting before the supervisor is up resolves too', async () => {
  expect(await runIn(workspace(), 'sleep 30', { signal: AbortSignal.timeout(1) })).toMatchObject({ aborted: true });
});

test("a callback's error ends the run and rejects it", async () => {
  const onExec = () => {
    throw new Error('from the callback');
  };
  await expect(runIn(workspace(), 'sleep 30', { onExec })).rejects.toThrow('from the callback');
});

test('returns while a background job holds its pipes', async () => {
  const { stdout, exitCode } = await runIn(workspace(), 'sleep 30 & echo $!');
  expect(exitCode).toBe(0);
  expect(isRunning(killAfterTest(Number(stdout)))).toBe(true);
});

test.each([
  ['a\0b', {}, /NUL/],
  ['true', { mode: 'loose' }, /`mode`.*loose/],
  ['true', { timeout: -1 }, /`timeout`.*-1/],
  ['true', { cwd: '/no/such/directory' }, /no\/such\/directory: there is no such directory$/],
  [`: ${'x'.repeat(200_000)}`, {}, /at most 131071/],
])('rejects bad input %#', async (source, options, message) => {
  await expect(runIn(workspace(), source, options)).rejects.toThrow(message);
});

test("many runs at once leave no child or descriptor behind, and leave the host's own child alone", async () => {
  const space = workspace();
  const children = () => readFileSync(`/proc/self/task/${process.pid}/children`, 'utf8');
  await runIn(space, 'true');
  const before = { children: children(), descriptors: readdirSync('/proc/self/fd').length };
  const own = once(spawn('sh', ['-c', 'sleep 0.2; exit 4'], { stdio: 'ignore' }), 'exit');
  const numbers = Array.from({ length: 20 }, (_, index) => String(index));
  const results = await Promise.all(numbers.map((number) => runIn(space, `/bin/echo ${number} | cat`)));
  expect(results.map(({ stdout }) => stdout)).toEqual(numbers);
  expect(await own).toEqual([4, null]);
  expect(children()).toBe(before.children);
  await eventually(() => readdirSync('/proc/self/fd').length).toBeLessThanOrEqual(before.descriptors);
});
