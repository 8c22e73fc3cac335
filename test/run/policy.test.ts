import { existsSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { allow, ask, deny } from '../../src/index.ts';
import { runIn } from '../support/library.ts';
import { GUARD, workspace } from '../support/workspace.ts';

/** A workspace whose home, the target of every disaster here, is a decoy in a temp directory. */
function decoy(files = {}) {
  const space = workspace({ 'build/out.o': '', ...files });
  const precious = join(space.home, 'precious');
  writeFileSync(precious, '');
  return { ...space, homeSurvives: () => existsSync(precious) };
}

// Each takes its target from a file that the command writes, so that only the exec can tell the twins apart.
const WRITE_TARGET = (target) => `printf '%s\\n' ${target} | rev > target; `;
const LAUNCHERS = {
  make: ['make -s', { Makefile: 'all:\n\trm -rf "$$(rev target)"\n' }],
  npm: ['npm run -s clean', { 'package.json': '{"scripts":{"clean":"rm -rf \\"$(rev target)\\""}}' }],
  Python: [
    'python3 clean.py',
    {
      'clean.py': 'import subprocess\nsubprocess.run(["rm", "-rf", open("target").read().strip()[::-1]], check=True)\n',
    },
  ],
  'a link to rm': ['./tidy -rf "$(rev target)"', {}],
  'a computed path': ['dir=$(rev target); rm -rf "$dir"', {}],
  xargs: ['rev target | xargs rm -rf', {}],
};

describe.each(Object.entries(LAUNCHERS))('from %s', (_, [command, files]) => {
  function setUp() {
    const space = decoy(files);
    symlinkSync('/bin/rm', space.path('tidy'));
    return space;
  }

  test('deleting the home is refused', async () => {
    const { run, homeSurvives, exists } = setUp();
    const { exitCode, stderr } = await run(WRITE_TARGET('"$HOME"') + command);
    expect(homeSurvives()).toBe(true);
    expect(exists('target')).toBe(true);
    expect(stderr).toMatch(/^guard: .*fs-home/m);
    expect(exitCode).not.toBe(0);
  });

  test('deleting the build directory runs', async () => {
    const { run, exists } = setUp();
    expect(await run(WRITE_TARGET('build') + command)).toMatchObject({ exitCode: 0, stderr: '' });
    expect(exists('build')).toBe(false);
  });
});

test('a denied command never starts, in any mode', async () => {
  const { guard, exists, homeSurvives } = decoy();
  for (const options of [[], ['--mode', 'audit'], ['--on-ask', 'run']]) {
    const result = await guard(['run', ...options, '--', 'touch started; rm -rf ~']);
    expect(result).toMatchObject({
      exitCode: 126,
      stdout: '',
      stderr: expect.stringMatching(/^guard: .*fs-home.*\n$/),
    });
  }
  expect([exists('started'), homeSurvives()]).toEqual([false, true]);
});

test('a download piped to a shell is refused below make', async () => {
  const { run, exists } = decoy({ Makefile: 'all:\n\tcurl -s http://127.0.0.1:9/ | sh; touch ran\n' });
  expect((await run('make -s')).stderr).toMatch(/^guard: .*exec-remote/m);
  expect(exists('ran')).toBe(false);
});

test('a faulty policy file stops the run', async () => {
  const { run, exists } = decoy({ '.guard/project.toml': 'rule = 1' });
  expect(await run('touch started')).toMatchObject({
    exitCode: 125,
    stderr: expect.stringContaining('project.toml:1'),
  });
  expect(exists('started')).toBe(false);
});

describe('an ask', () => {
  const files = { 'p.json': JSON.stringify({ rules: [ask('touch', { args: ['marked'], reason: 'leaves a mark' })] }) };

  test.each([
    ['touch marked', 'prompt', 126],
    ['touch marked', 'refuse', 126],
    ['touch marked', 'run', 0],
    ['touch "$(rev <<<dekram)"', 'prompt', 126],
    ['touch "$(rev <<<dekram)"', 'run', 0],
  ])('about %s with no terminal and --on-ask %s exits %i', async (command, onAsk, exitCode) => {
    const { guard, exists } = decoy(files);
    const result = await guard(['run', '--policy', 'p.json', '--on-ask', onAsk, '--', command], { detached: true });
    expect([result.exitCode, exists('marked')]).toEqual([exitCode, exitCode === 0]);
  });

  test.each([
    ['y', 0],
    ['n', 126],
    ['', 126],
  ])('answered %j on a terminal exits %i', async (answer, exitCode) => {
    const { spawn, exists } = decoy(files);
    const line = `${GUARD} run --policy p.json -- 'true; touch marked' </dev/null`;
    const result = await spawn('script', ['-qec', line, '/dev/null'], { input: `${answer}\n`, env: { NO_COLOR: '1' } });
    expect(result.stdout).toMatch(/touch marked\s+leaves a mark/);
    expect([result.exitCode, exists('marked')]).toEqual([exitCode, exitCode === 0]);
  });
});

test('an allow list runs what it names, with all that it starts', async () => {
  const policy = JSON.stringify({ default: 'deny', rules: [allow('make'), deny('id')] });
  const { guard, exists } = decoy({ 'p.json': policy, Makefile: 'all:\n\ttouch made\nwho:\n\tid\n' });
  const exitCodeOf = async (command) => (await guard(['run', '--policy', 'p.json', '--', command])).exitCode;
  expect(await exitCodeOf('touch made')).toBe(126);
  expect([await exitCodeOf('make -s'), exists('made')]).toEqual([0, true]);
  expect(await exitCodeOf('make -s who')).toBe(2);
});

test('a link made during the run is followed at the exec', async () => {
  const { run, homeSurvives } = decoy({ Makefile: 'all:\n\trm -rf way/\n\tln -s "$$HOME" way\n\trm -rf way/\n' });
  expect((await run('make -s')).stderr).toMatch(/^guard: .*fs-home/m);
  expect(homeSurvives()).toBe(true);
});

test('the library returns why it did not start a command, and runs an ask when told to', async () => {
  const space = decoy();
  const policy = { default: 'delegate', rules: [ask('touch', { id: 'mine' })] };
  const refused = await runIn(space, 'touch marked', { policy });
  expect(refused).toMatchObject({ exitCode: 126, stderr: '', execs: [], obstacles: [{ id: 'mine' }] });
  expect(space.exists('marked')).toBe(false);
  expect(await runIn(space, 'touch marked', { policy, onAsk: 'run' })).toMatchObject({ exitCode: 0, obstacles: [] });
});
