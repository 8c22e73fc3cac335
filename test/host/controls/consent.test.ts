import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { currentNap, startNap, wake } from '../../../src/host/controls/nap.ts';
import { claimPasses, grantPass } from '../../../src/host/controls/passes.ts';
import { findEntry, readLog } from '../../../src/host/log/read.ts';
import { isUnderGuard } from '../../../src/supervisor/nested.ts';
import { controlSpace } from '../../support/controls.ts';
import { GUARD, GUARD_BASH } from '../../support/workspace.ts';

const RESET = { command: 'git reset --hard' };
const TRUST = { command: 'guard trust .' };

function moveClock(minutes: number) {
  vi.setSystemTime(Date.now() + minutes * 60_000);
  onTestFinished(() => void vi.useRealTimers());
}

async function allowLast({ env, lastBlock }: ReturnType<typeof controlSpace>) {
  await grantPass(env, findEntry(env, lastBlock()));
}

describe('a nap', () => {
  test('pauses self-protection, and with --all the rest, but never lets an agent give consent', async () => {
    const { env, decision } = controlSpace();
    const decisions = () => Promise.all([TRUST, RESET, { command: 'guard nap' }].map((each) => decision('Bash', each)));
    await startNap(env, 'self-protection');
    expect(await decisions()).toEqual(['none', 'deny', 'deny']);
    expect(readLog(env, { blocked: false })).toMatchObject([{ waived: ['self-protection'] }]);
    await startNap(env, 'all');
    expect(await decisions()).toEqual(['none', 'none', 'deny']);
    wake(env);
    expect(await decisions()).toEqual(['deny', 'deny', 'deny']);
  });

  test.each([
    [9.9, true],
    [10.1, false],
    [-1, false],
  ])('after %d minutes is on: %s', async (minutes, isOn) => {
    const { env } = controlSpace();
    await startNap(env, 'all');
    moveClock(minutes);
    expect(currentNap(env) !== undefined).toBe(isOn);
  });

  test('is off once its file is edited, damaged or copied', async () => {
    const [{ env, state, text, put }, other] = [controlSpace(), controlSpace()];
    await Promise.all([startNap(env, 'self-protection'), startNap(other.env, 'all')]);
    const nap = JSON.parse(text(state('nap.json')));
    const edits = [{ pauses: 'all' }, { until: nap.until - 1 }, { seal: undefined }, { version: 2 }];
    const forgeries = [...edits.map((edit) => JSON.stringify({ ...nap, ...edit })), '', text(other.state('nap.json'))];
    for (const forgery of forgeries) {
      put(state('nap.json'), forgery);
      expect(currentNap(env)).toBeUndefined();
    }
  });

  test('ends for a command that is running', async () => {
    const { env, run } = controlSpace();
    await startNap(env, 'all');
    const { stdout, stderr } = await run(`$(rev <<<vne) echo one; ${GUARD} wake >/dev/null; $(rev <<<vne) echo two`);
    expect([stdout, stderr]).toEqual(['one\n', expect.stringContaining('refused `env echo two`')]);
  });

  test.skipIf(isUnderGuard())('starts at a terminal, and nowhere else', async () => {
    const { env, guard, typed, spawn, home } = controlSpace();
    expect(await guard(['nap'])).toMatchObject({ exitCode: 1, stderr: expect.stringContaining('only a person') });
    // A copy under another home is no concern of the outer guard's, so this is refused by the command itself.
    await spawn('cp', ['-r', GUARD.replace('/bin/guard', ''), 'copy']);
    await spawn('ln', ['-s', GUARD.replace('dist/bin/guard', 'node_modules'), '.']);
    const inside = await typed(`run -- env -i HOME=${home}/other copy/bin/guard nap`);
    expect(inside.stdout).toContain('this is a supervised command');
    expect(currentNap(env)).toBeUndefined();
    await typed('nap --all');
    expect(currentNap(env)?.pauses).toBe('all');
  });
});

describe('a pass', () => {
  test('lets that command through that hook once', async () => {
    const space = controlSpace();
    const { decision, send } = space;
    expect(await decision('Bash', RESET)).toBe('deny');
    await allowLast(space);
    expect(await decision('Bash', { command: 'git reset --hard HEAD~' })).toBe('deny');
    expect((await send('claude', { tool_name: 'Bash', tool_input: RESET, cwd: '/' })).json).toBeDefined();
    expect(await decision('Bash', { ...RESET, description: 'again' })).toBe('none');
    expect(await decision('Bash', RESET)).toBe('deny');
  });

  test('covers a file tool with that very input', async () => {
    const space = controlSpace();
    const write = (content) => space.decision('Write', { file_path: space.config('config.toml'), content });
    expect(await write('a')).toBe('deny');
    await allowLast(space);
    expect([await write('b'), await write('a'), await write('a')]).toEqual(['deny', 'none', 'deny']);
  });

  test('sets aside only what blocked the command', async () => {
    const space = controlSpace({ 'job.sh': '#!/bin/sh\ngit reset --hard\n' });
    await space.decision('Bash', { command: './job.sh' });
    await allowLast(space);
    space.write('job.sh', '#!/bin/sh\ngit reset --hard\ngit push --force\n');
    expect(await space.decision('Bash', { command: './job.sh' })).toBe('deny');
  });

  test('goes to one of many callers, runs out, and never covers a nap', async () => {
    const space = controlSpace();
    const claim = () => claimPasses(space.env, { ...RESET, cwd: space.cwd }, 'hook');
    await space.decision('Bash', RESET);
    await allowLast(space);
    expect((await Promise.all(Array.from({ length: 5 }, claim))).flat()).toEqual(['git-hard-reset']);
    await allowLast(space);
    moveClock(11);
    expect(await claim()).toEqual([]);
    await space.decision('Bash', { command: 'guard nap' });
    await expect(allowLast(space)).rejects.toThrow(/no pass covers/);
  });

  test('is handed on from a hook to the supervised shell', async () => {
    const command = 'echo "# mine" >> ~/.config/guard/config.toml';
    const space = controlSpace();
    const claim = () => claimPasses(space.env, { command, cwd: space.cwd }, 'hook-before-run');
    const shell = async () => (await space.spawn(GUARD_BASH, ['-c', command])).exitCode;
    space.put(space.config('config.toml'), '');
    await space.decision('Bash', { command });
    await allowLast(space);
    expect([await claim(), await claim()]).toEqual([['self-protection'], []]);
    expect([await shell(), await shell()]).toEqual([0, 126]);
    expect(space.text(space.config('config.toml'))).toBe('# mine\n');
  });

  test.skipIf(isUnderGuard())('is given at a terminal, for a refused exec too', async () => {
    const { run, guard, typed, lastBlock } = controlSpace();
    const output = async () => (await run('$(rev <<<vne) echo ran')).stdout;
    expect(await output()).toBe('');
    expect((await guard(['allow-once', lastBlock()])).exitCode).toBe(1);
    expect((await typed(`allow-once ${lastBlock()}`)).exitCode).toBe(0);
    expect([await output(), await output()]).toEqual(['ran\n', '']);
  });
});
