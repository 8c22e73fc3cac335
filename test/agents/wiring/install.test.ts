import { chmodSync, lstatSync, mkdirSync, readdirSync, readFileSync, statSync, symlinkSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { install, uninstall } from '../../../src/agents/wiring/install.ts';
import { hasProjectWiring } from '../../../src/agents/wiring/plan.ts';
import { statusOf, targetOf, wiringStatuses } from '../../../src/agents/wiring/status.ts';
import { isWithin } from '../../../src/programs/paths.ts';
import { RUNTIME_NAMES, type RuntimeName, wiringPaths } from '../../../src/programs/runtimes.ts';
import { workspace } from '../../support/workspace.ts';

const SETTINGS = '../home/.claude/settings.json';
const ALL = { approve: true, supervise: true };

async function wiring(runtime: RuntimeName, files: Record<string, string> = {}, isProject = false) {
  const space = workspace(files);
  const target = await targetOf(runtime, isProject, space);
  const tree = () =>
    readdirSync(space.root, { recursive: true })
      .filter((path) => !String(path).includes('.local'))
      .sort();
  return { ...space, target, tree, state: async () => (await statusOf(target)).state };
}

describe.each(RUNTIME_NAMES)('%s', (runtime) => {
  test.each(hasProjectWiring(runtime) ? [false, true] : [false])('round trip, for a project: %s', async (isProject) => {
    const { target, tree, state, home, env, cwd } = await wiring(runtime, {}, isProject);
    const before = tree();
    expect(await state()).toBe('not configured');
    const files = await install(target, {});
    expect(await state()).toBe('current');
    expect(await install(target, {})).toEqual([]);
    expect(await install(target, ALL)).not.toEqual([]);
    expect(await statusOf(target)).toMatchObject({ state: 'current', approves: true, supervised: true });

    const known = wiringPaths(runtime, home, env, cwd).filter((path) => isWithin(path, isProject ? cwd : home));
    expect(files.filter((file) => !known.some((path) => isWithin(file, path)))).toEqual([]);
    await uninstall(target);
    expect(tree()).toEqual(before);
  });
});

test.each([
  '',
  '{}\n',
  '{"env":{},"hooks":{"PreToolUse":[]}}',
  '\ufeff{\r\n\t// mine\r\n\t"hooks": {"PreToolUse": [{"hooks": [{"command": "lint"}]}]},\r\n}\r\n',
])('uninstall restores %j', async (text) => {
  const { target, read, state } = await wiring('claude', { [SETTINGS]: text });
  await install(target, {});
  await install(target, ALL);
  expect(await state()).toBe('current');
  await uninstall(target);
  expect(read(SETTINGS)).toBe(text);
});

test('a link and its file keep their place and mode', async () => {
  const { target, path, read } = await wiring('claude', { 'dotfiles.json': '{"model": "m"}' });
  chmodSync(path('dotfiles.json'), 0o600);
  mkdirSync(path('../home/.claude'));
  symlinkSync(path('dotfiles.json'), path(SETTINGS));
  await install(target, ALL);
  expect(lstatSync(path(SETTINGS)).isSymbolicLink()).toBe(true);
  expect(statSync(path(SETTINGS)).mode & 0o777).toBe(0o600);
  expect(read('dotfiles.json')).toContain('hook claude run');
});

test.each([
  ['claude', SETTINGS, '{"a": ', 'invalid JSON'],
  ['claude', SETTINGS, '[]', 'is not an object'],
  ['claude', SETTINGS, '{"hooks": {"PreToolUse": {}}}', '"hooks.PreToolUse" is not a list'],
  ['pi', '../home/.pi/agent/settings.json', '{', 'invalid JSON'],
  ['hermes', '../home/.hermes/config.yaml', 'a: [', 'invalid YAML'],
  ['cline', '../home/Documents/Cline/Hooks/PreToolUse', '#!/bin/sh\n', "is not guard's"],
] as const)('%s changes nothing when %s holds %j', async (runtime, file, text, message) => {
  const { target, read, tree } = await wiring(runtime, { [file]: text });
  const before = tree();
  await expect(install(target, ALL)).rejects.toThrow(message);
  expect([read(file), tree()]).toEqual([text, before]);
});

test("what the user adds later stays, even in guard's own group", async () => {
  const { target, read, write } = await wiring('claude');
  await install(target, ALL);
  const settings = JSON.parse(read(SETTINGS));
  settings.hooks.PreToolUse[0].hooks.push({ command: 'lint' });
  settings.env.CI = '1';
  write(SETTINGS, JSON.stringify(settings));
  await uninstall(target);
  expect(JSON.parse(read(SETTINGS))).toEqual({
    hooks: { PreToolUse: [{ matcher: '*', hooks: [{ command: 'lint' }] }] },
    env: { CI: '1' },
  });
});

test("the user's own shell stays, and status says what that means", async () => {
  const { target, read } = await wiring('claude', { [SETTINGS]: '{"env": {"CLAUDE_CODE_SHELL": "/bin/zsh"}}' });
  await install(target, ALL);
  expect(read(SETTINGS)).toContain('/bin/zsh');
  expect(await statusOf(target)).toMatchObject({ state: 'current', supervised: false });
});

test('an entry of another installation needs a reinstall, which replaces it', async () => {
  const { target, read, write, state } = await wiring('claude');
  await install(target, ALL);
  const current = read(SETTINGS);
  write(SETTINGS, current.replaceAll('/bin/guard', '/old/guard'));
  expect(await statusOf(target)).toMatchObject({
    state: 'reinstall required',
    fix: 'guard hook claude install --approve',
  });
  await install(target, ALL);
  expect([await state(), JSON.parse(read(SETTINGS))]).toEqual(['current', JSON.parse(current)]);
});

test('a script that lost its execute bit needs a reinstall', async () => {
  const { target, state } = await wiring('cline');
  const [script = ''] = await install(target, {});
  chmodSync(script, 0o644);
  expect(await state()).toBe('reinstall required');
  await install(target, {});
  expect(await state()).toBe('current');
});

test("Droid's hooks in settings.json are not hidden by a new hooks.json", async () => {
  const { target } = await wiring('droid', { '../home/.factory/settings.json': '{"hooks": {"Stop": []}}' });
  const [file = '', ...others] = await install(target, {});
  expect([JSON.parse(readFileSync(file, 'utf8')).hooks, others]).toEqual([
    { Stop: [], PreToolUse: [expect.anything()] },
    [],
  ]);
});

test("a runtime's own variable moves its wiring", async () => {
  const { cwd, env, root } = workspace();
  const target = await targetOf('gemini', false, { cwd, env: { ...env, GEMINI_CLI_HOME: root } });
  expect(await install(target, {})).toEqual([`${root}/.gemini/settings.json`]);
});

test('the survey reports hooks that are switched off', async () => {
  const space = await wiring('claude', { '.claude/settings.json': '{"disableAllHooks": true}' });
  await install(space.target, {});
  expect((await wiringStatuses(space)).filter(({ state }) => state !== 'not configured')).toMatchObject([
    { runtime: 'claude', scope: 'user', problems: [expect.stringContaining('disableAllHooks')] },
  ]);
});

test("another tool's hook of the same shape is not taken for guard's", async () => {
  const text = '{"hooks": {"PreToolUse": [{"hooks": [{"command": "/bin/safeguard hook claude run"}]}]}}';
  expect(await uninstall((await wiring('claude', { [SETTINGS]: text })).target)).toEqual([]);
});

test('a dangling link is not replaced', async () => {
  const { target, path } = await wiring('claude');
  mkdirSync(path('../home/.claude'));
  symlinkSync(path('unmounted/settings.json'), path(SETTINGS));
  await expect(install(target, ALL)).rejects.toThrow('cannot be read');
});

test("OpenClaw's plugin is enabled in its settings, or the user is told how", async () => {
  const file = '../home/.openclaw/openclaw.json';
  const [plain, json5] = [await wiring('openclaw', { [file]: '{}' }), await wiring('openclaw', { [file]: '{ a: 1 }' })];
  for (const { target } of [plain, json5]) await install(target, {});
  expect(JSON.parse(plain.read(file))).toEqual({ plugins: { entries: { guard: { enabled: true } } } });
  expect((await statusOf(json5.target)).problems).toEqual([expect.stringContaining('openclaw plugins enable guard')]);
});
