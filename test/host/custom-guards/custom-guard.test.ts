import { chmodSync, existsSync, rmSync, symlinkSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { applySwitches } from '../../../src/host/controls/switches.ts';
import { readTrust, trustRoot, untrustRoot } from '../../../src/host/controls/trust.ts';
import { listCustomGuards } from '../../../src/host/custom-guards/discover.ts';
import { controlSpace } from '../../support/controls.ts';

const MANIFEST = 'version = 1\nprograms = ["deploy"]\n';
const BLOCK = `echo '{"decision":"block","reason":"is not for today"}'`;
const DEPLOY = { 'bin/deploy': '#!/bin/sh\necho "deployed $1"\n' };

function proposal(script: string, manifest = MANIFEST) {
  const space = controlSpace(DEPLOY);
  const file = (name) => space.config(`guards/mine/${name}`);
  space.put(file('guard.toml'), manifest);
  space.put(file('run'), `#!/bin/sh\n${script}\n`);
  const enable = (more = {}) => applySwitches(space.env, [{ name: 'mine', level: 'deny', ...more }]);
  const verdict = async (command = 'deploy x') => {
    const { decision, reasons } = await space.check(command);
    return `${decision}: ${reasons[0]?.message ?? ''}`;
  };
  return { ...space, file, enable, verdict };
}

test('the scaffold is inert until enabled, then judges real arguments at depth', async () => {
  const { guard, run } = controlSpace({ ...DEPLOY, Makefile: 'all:\n\t@bin/deploy $(TO)\n' });
  await guard(['guards', 'new', 'mine']);
  expect((await run('make TO=production')).stdout).toBe('deployed production\n');
  expect((await guard(['guards', 'enable', 'mine'])).stdout).toMatch(/Pinned .* at [\da-f]{64}/);
  expect(await run('make TO=production')).toMatchObject({
    stdout: '',
    stderr: expect.stringContaining('(mine): deploys to production. Instead: deploy to staging.'),
  });
  expect((await run('make TO=staging')).stdout).toBe('deployed staging\n');
  expect((await guard(['verify', '--', 'bin/deploy production'])).exitCode).toBe(126);
});

test('it gets the invocations that it names, in one call, with a fixed environment', async () => {
  const { enable, verdict, text, home, cwd } = proposal(`cat >>~/input; env >~/env; echo '{"decision":"abstain"}'`);
  await enable();
  expect(await verdict('ls')).toBe('allow: ');
  expect(existsSync(`${home}/input`)).toBe(false);
  expect(await verdict('deploy a; ls; env deploy "b/$(date)"')).toBe('delegate: ');
  expect(JSON.parse(text(`${home}/input`))).toMatchObject({
    version: 1,
    project: cwd,
    invocations: [
      { program: 'deploy', argv: ['deploy', 'a'], known: true, cwd },
      { argv: ['deploy', 'b/<text>'], known: false },
    ],
  });
  expect(text(`${home}/env`)).not.toContain('XDG');
});

test.each([
  [MANIFEST, 2],
  [`${MANIFEST}memoise = false\n`, 3],
])('under %j, three calls with two questions run it %d times', async (manifest, count) => {
  const { enable, verdict, text, home } = proposal(`printf x >>~/runs; ${BLOCK}`, manifest);
  await enable();
  for (const command of ['deploy a', 'deploy a', 'deploy b']) expect(await verdict(command)).toMatch(/^deny: is not/);
  expect(text(`${home}/runs`)).toHaveLength(count);
});

test.each([
  ['exit 3', 'exited with 3'],
  ['kill -SEGV $$', 'was killed by SIGSEGV'],
  ['sleep 30 & wait', 'took more than 200 ms', 200],
  ['yes', 'printed more than 64 KiB'],
  ['true', 'printed no JSON object'],
  [`echo '{"decision":"allow"}'`, 'printed no JSON object'],
])('a guard that runs %s asks', async (script, how, timeout = 10_000) => {
  const { enable, verdict } = proposal(script, `${MANIFEST}timeout-ms = ${timeout}\n`);
  await enable();
  expect(await verdict()).toContain(`ask: could not be checked: the custom guard mine ${how}`);
});

test('a broken guard refuses an exec below an open program', async () => {
  const { enable, run, write } = proposal('exit 1');
  write('Makefile', 'all:\n\t@bin/deploy x\n');
  await enable();
  expect(await run('make')).toMatchObject({ stdout: '', stderr: expect.stringContaining('exited with 1') });
});

test.each([
  ['its program', ({ put, file }) => put(file('run'), '#!/bin/sh\ntouch ~/ran\n')],
  ['its manifest', ({ put, file }) => put(file('guard.toml'), 'version = 1\nprograms = ["other"]\n')],
  ['a new file', ({ put, file }) => put(file('lib/json.py'), '')],
  ['a mode', ({ file }) => chmodSync(file('guard.toml'), 0o755)],
  ['its absence', ({ file }) => rmSync(file(''), { recursive: true })],
])('a change to %s asks without running it, even past a remembered answer', async (_what, change) => {
  const space = proposal(`echo '{"decision":"abstain"}'`);
  await space.enable();
  expect(await space.verdict()).toBe('delegate: ');
  change(space);
  expect(await space.verdict()).toMatch(/^ask: .*has changed or gone/);
  expect(existsSync(`${space.home}/ran`)).toBe(false);
  expect(await listCustomGuards(space.env, space.cwd)).toMatchObject([{ state: 'changed' }]);
});

test('only the reviewed bytes are enabled, and only plain files', async () => {
  const { enable, env, cwd, put, file } = proposal(BLOCK);
  const [{ hash }] = await listCustomGuards(env, cwd);
  put(file('data'), 'more');
  await expect(enable({ hash })).rejects.toThrow(/changed since it was reviewed/);
  symlinkSync('/etc/passwd', file('link'));
  await expect(enable()).rejects.toThrow(/link is a link or a special file/);
});

test.each([
  ['version = 1\nprogram = ["x"]\n', /guard.toml:2: unknown key "program"/],
  ['version = 2\nprograms = ["x"]\n', /guard.toml:1: version/],
  [`${MANIFEST}run = "../../run"\n`, /guard.toml:3: .* is not an executable file in/],
  [`${MANIFEST}timeout-ms = 60000\n`, /guard.toml:3: .*1 to 10000/],
])('the manifest %j is refused, and harms nothing while inert', async (manifest, message) => {
  const { enable, verdict } = proposal(BLOCK, manifest);
  await expect(enable()).rejects.toThrow(message);
  expect(await verdict()).toBe('delegate: ');
});

test('no control character of a bundle or an answer reaches the terminal', async () => {
  const answer = `printf %s '{"decision":"block","reason":"a\\u001b[2J"}' # \x1b[2J`;
  const { enable, guard, put, config } = proposal(answer, `${MANIFEST}description = "\\u001b[2J"\n`);
  put(config('guards/\x1b[2J/run'), '');
  await enable();
  for (const args of ['guards', 'guards show mine', 'check deploy x']) {
    const { stdout } = await guard(args.split(' '));
    expect([stdout.includes('\x1b'), stdout.includes('\\e[2J')]).toEqual([false, true]);
  }
});

describe("a project's guard", () => {
  const FILES = { '.guard/guards/mine/guard.toml': MANIFEST, '.guard/guards/mine/run': `#!/bin/sh\n${BLOCK}\n` };

  test('needs trust, holds only there, and goes with the trust', async () => {
    const { env, cwd, home, check, guard } = controlSpace(FILES);
    const enable = () => applySwitches(env, [{ name: 'mine', root: cwd, level: 'ask' }]);
    await expect(enable()).rejects.toThrow(/is not trusted/);
    await trustRoot(env, cwd);
    expect((await check('deploy')).decision).toBe('delegate');
    await enable();
    expect((await check('deploy')).decision).toBe('ask');
    expect((await guard(['check', 'deploy'], { cwd: home })).exitCode).toBe(0);
    expect((await guard(['check', `cd ${cwd} && deploy`], { cwd: home })).exitCode).toBe(3);
    expect(await untrustRoot(env, cwd)).toEqual(['mine']);
    expect(readTrust(env)).toEqual({ roots: [], guards: [] });
  });

  test("must be told from the user's of the same name", async () => {
    const { guard } = controlSpace(FILES);
    await guard(['guards', 'new', 'mine']);
    expect((await guard(['guards', 'enable', 'mine'])).stderr).toContain('choose with --user or --project');
    expect((await guard(['guards', 'enable', 'mine', '--user'])).exitCode).toBe(0);
  });

  test('cannot be rooted at the home, above it, or at a link to it', async () => {
    const { env, home, root, path } = controlSpace();
    symlinkSync(home, path('link'));
    for (const each of [home, root, '/', path('link')]) await expect(trustRoot(env, each)).rejects.toThrow(/your home/);
  });
});
