import { describe, expect, onTestFinished, test } from 'vitest';
import { compileFixture } from '../support/fixtures.ts';
import { eventually, isRunning, statusOf, transcriptOf } from '../support/processes.ts';
import { GUARD, workspace } from '../support/workspace.ts';

const countSignals = compileFixture('count-signals');

async function started(source: string) {
  const child = workspace().run(source, { detached: true });
  const output = transcriptOf(child.stdout);
  await eventually(output).toContain('\n');
  return { child, firstLine: output().trim() };
}

test.each([
  ['guard alone', 1],
  ['its process group', -1],
])('a signal to %s reaches the command once', async (_target, sign) => {
  const { child } = await started(countSignals);
  process.kill(sign * child.pid, 'SIGUSR1');
  expect((await child).stdout).toBe('ready\ncount 1\n');
});

test('a trap runs, and chooses the exit code', async () => {
  const { child } = await started('trap "exit 9" TERM; echo ready; while :; do sleep 0.02; done');
  process.kill(child.pid, 'SIGTERM');
  expect((await child).exitCode).toBe(9);
});

test('SIGKILL to guard kills the command', async () => {
  const { child, firstLine } = await started('echo $$; exec sleep 30');
  process.kill(child.pid, 'SIGKILL');
  await eventually(() => isRunning(Number(firstLine))).toBe(false);
});

test('guard stops when the command stops, and goes on when it does', async () => {
  const { child, firstLine } = await started('echo $$; kill -STOP $$; echo resumed');
  await eventually(() => statusOf(child.pid, 'State')).toBe('T');
  process.kill(Number(firstLine), 'SIGCONT');
  expect((await child).stdout).toContain('resumed');
});

describe('in a terminal', () => {
  async function interactiveShell() {
    const shell = workspace({ marker: 'waiting' }).spawn('script', ['-qec', 'bash --norc -i', '/dev/null'], {
      stdio: ['pipe', 'pipe', 'pipe'],
      env: { TERM: 'dumb', HISTFILE: '', GUARD },
    });
    onTestFinished(() => void shell.kill('SIGKILL'));
    const screen = transcriptOf(shell.stdout);
    return async (keys: string, answer: string) => {
      const start = screen().length;
      shell.stdin.write(keys);
      await eventually(() => screen().slice(start)).toContain(answer);
    };
  }

  test('Ctrl-C arrives once', async () => {
    const type = await interactiveShell();
    await type(`$GUARD run -- ${countSignals}\n`, 'ready');
    await type('\x03', 'count 1');
  });

  // The program that waits is the one that says so: a shell in the middle of a fork can lose the signal.
  test.each(['tail -f marker; echo carried on', 'timeout 30 tail -f marker'])('Ctrl-C ends %s', async (source) => {
    const type = await interactiveShell();
    await type(`$GUARD run -- '${source}'\n`, 'waiting');
    await type('\x03', 'bash-');
    await type('echo status $?\n', 'status 130');
  });

  test('Ctrl-Z stops the job and fg gives it the terminal back', async () => {
    const type = await interactiveShell();
    await type(`$GUARD run -- 'echo $((6*7)); head -1 | tr a-z A-Z; exit 5'\n`, '42');
    await type('\x1a', 'Stopped');
    await type('fg\n', 'exit 5');
    await type('typed\n', 'TYPED');
    await type('echo status $?\n', 'status 5');
  });
});
