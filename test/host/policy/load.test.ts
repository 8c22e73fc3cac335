import { mkdirSync, readFileSync, symlinkSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { loadPolicy } from '../../../src/host/policy/load.ts';
import { check, recommended } from '../../../src/index.ts';
import { exampleProject } from '../../support/example-project.ts';
import { workspace } from '../../support/workspace.ts';

const USER = '../home/.config/guard/config.toml';
const PROJECT = '.guard/project.toml';
const DENY_MAKE = '[[rules]]\ndecision = "deny"\ncommand = "make"\n';

function load(files, given?) {
  const { cwd, env, path } = workspace(files);
  return loadPolicy({ cwd, env, file: given && path(given) });
}
const decisionOf = (command, policy) => check(command, policy, exampleProject()).decision;
const loadJson = (value) => load({ 'p.json': JSON.stringify(value) }, 'p.json');

/** The code block that the manual introduces with this file name. */
function documented(name) {
  const manual = readFileSync(new URL('../../../docs/policy.md', import.meta.url), 'utf8');
  return manual.split(`${name}\`:\n\n`)[1].match(/^```\w+\n(.*?)```/s)[1];
}

test('with no files the policy is the recommended one', async () => {
  expect(await load({})).toEqual({ ...recommended, host: expect.anything() });
});

test('the rules of every file add up', async () => {
  const rule = (name) => DENY_MAKE.replace('make', name);
  const policy = await load({ [USER]: rule('a'), [PROJECT]: rule('b'), 'p.toml': rule('c') }, 'p.toml');
  expect(['a', 'b', 'c', 'd', 'ls'].map((each) => decisionOf(each, policy))).toEqual([
    'deny',
    'deny',
    'deny',
    'delegate',
    'allow',
  ]);
});

test("a nested repository keeps its parent's rules", async () => {
  const { path, env } = workspace({ [PROJECT]: DENY_MAKE, 'vendor/lib/.git/HEAD': '' });
  expect(decisionOf('make', await loadPolicy({ cwd: path('vendor/lib'), env }))).toBe('deny');
});

test('a project raises levels and defaults, and lowers none that the user set', async () => {
  const policy = await load({
    [USER]: 'default = "ask"\n[guards]\ngit-hard-reset = "off"\ngit-ref-delete = "deny"\n',
    [PROJECT]: 'default = "delegate"\n[guards]\ngit-hard-reset = "deny"\ngit-ref-delete = "ask"\n',
  });
  expect(policy).toMatchObject({ default: 'ask', guards: { 'git-hard-reset': 'deny', 'git-ref-delete': 'deny' } });
});

test.each([
  ['p.toml', `\ufeff# mine\n${DENY_MAKE}`.replaceAll('\n', '\r\n')],
  ['p.json', '\ufeff// mine\r\n{"rules": [{"decision": "deny", "command": "make"},],}\r\n'],
])('%s may have a BOM, CRLF and comments', async (name, text) => {
  expect(decisionOf('make', await load({ [name]: text }, name))).toBe('deny');
});

test.each([
  [USER, '\n\nrules = [', /config.toml:3: invalid TOML/],
  [USER, '# x\ndefualt = "ask"', /config.toml:2: unknown key "defualt"/],
  [USER, `${DENY_MAKE}\n${DENY_MAKE}optoins = ["-f"]`, /config.toml:8: unknown key "optoins"/],
  [USER, `${DENY_MAKE}effects = [\n"network",\n"magic"]`, /config.toml:6: effects: expected/],
  [USER, `${DENY_MAKE}args = []`, /config.toml:4: args: an empty list/],
  [USER, '\n[[rules]]\ncommand = "make"', /config.toml:2: the key "decision" is missing/],
  [USER, '\n[[rules]]\ndecision = "allow"', /config.toml:2: a rule needs one of/],
  [USER, '[guards]\nno-such = "off"', /config.toml:2: unknown key "no-such"/],
  [USER, 'version = 2', /config.toml:1: version: expected 1/],
  [USER, `${DENY_MAKE}examples.matches = ["cmake"]`, /config.toml:4: the rule does not match its example: cmake/],
  [USER, `${DENY_MAKE}examples.spares = ["sudo make"]`, /config.toml:4: the rule matches its example/],
  [PROJECT, DENY_MAKE.replace('deny', 'allow'), /project.toml:2: a project can only tighten/],
  [PROJECT, 'default = "allow"', /project.toml:1: a project can only tighten/],
  [PROJECT, '[guards]\ngit-hard-reset = "ask"', /project.toml:2: a project can only tighten/],
  ['p.json', '', /p.json:1: invalid JSON/],
  ['p.json', '[]', /p.json:1: a list does not belong/],
  ['p.json', '{"guards": ["fs-home"]}', /p.json:1: unknown key/],
  ['p.json', '{\n"rules": [\n{"decision": "block", "command": "x"}]}', /p.json:3: decision: expected/],
  ['p.json', '{"rules": [],\n"rules": []}', /p.json:2: the key "rules" is given twice/],
  ['p.json', '{"permission": {"bash": {\n"rm *": "never"}}}', /p.json:2: rm \*: expected/],
  ['p.json', '{"permissions": {"deny": [\n"Bash(rm *"]}}', /p.json:2: expected Bash or/],
  ['p.json', '{"permissions": {\n"denied": ["Bash"]}}', /p.json:2: unknown key "denied"/],
  ['p.json', '{"permission": {},\n"rules": []}', /p.json:2: "rules" cannot share/],
])('%s holding %j is an error', async (name, text, message) => {
  await expect(load({ [name]: text }, name === 'p.json' ? name : undefined)).rejects.toThrow(message);
});

test('a file that cannot be read is an error', async () => {
  const { cwd, env, path } = workspace();
  await expect(loadPolicy({ cwd, env, file: path('absent.toml') })).rejects.toThrow(/absent.toml: cannot be read/);
  mkdirSync(path('.guard'));
  symlinkSync('gone', path(PROJECT));
  await expect(loadPolicy({ cwd, env })).rejects.toThrow(/project.toml: cannot be read/);
});

describe.each(['config.toml', 'opencode.json', '.claude/settings.json'])('the documented %s', (name) => {
  const policy = () => load({ [name]: documented(name) }, name);
  const withoutGuards = async () => ({ ...(await policy()), guards: { 'git-force-push': 'off' } as const });

  test.each([
    'git push --force origin main',
    'git push --force-with-lease',
    'git push -f',
    'git push origin topic -f',
    'git push -uf origin topic',
    'X=1 git push -f',
    'git -C src push -f',
    'git commit --no-verify -m wip',
    'git commit -m wip --no-verify',
    'git commit -n',
    'git push --no-verify',
    'git config',
    'git config user.name someone',
    'git -C src config a b',
    'git -c core.hooksPath=/dev/null commit -m wip',
    'git -C src -c core.hooksPath=/dev/null commit -m wip',
    'git status && git push --force',
    "bash -c 'sudo /usr/bin/git config a b'",
  ])('denies %s', async (command) => {
    expect(decisionOf(command, await withoutGuards())).toBe('deny');
  });

  test.each([
    'git status',
    'git push origin feature-fix',
    'git push --follow-tags',
    'git commit -m wip',
    'git log --oneline -n 3',
    'git switch -c topic',
    'git add -A && git commit -m wip && git push',
  ])('passes %s', async (command) => {
    expect(decisionOf(command, await policy())).toMatch(/allow|delegate/);
  });
});

test.each([
  [{ '*': 'ask', 'git *': 'allow', 'git push *': 'deny' }, 'git fetch', 'allow'],
  [{ '*': 'ask', 'git *': 'allow', 'git push *': 'deny' }, 'git push', 'deny'],
  [{ '*': 'ask', 'git *': 'allow' }, 'cd src && git log > out', 'allow'],
  [{ '*': 'ask', 'git *': 'allow' }, 'git log | head', 'ask'],
  [{ '*': 'ask', 'git *': 'allow' }, 'X=1 git log', 'ask'],
  [{ 'git push *': 'deny', 'git *': 'allow' }, 'git push', 'allow'],
  [{ 'make *': 'deny', '*': 'allow' }, 'make', 'allow'],
  [{ '*': 'deny', 'ls *': 'allow' }, 'lsof', 'deny'],
  [{ 'l?': 'deny' }, 'echo $(ls)', 'deny'],
  [{ 'l[s]': 'deny' }, 'ls', 'allow'],
  [{ 'rm -rf *': 'deny' }, 'rm -fr build', 'deny'],
  [{ 'rm -rf *': 'deny' }, 'rm build/out.js', 'allow'],
  ['ask', 'ls', 'ask'],
  ['allow', 'rm -rf ~', 'deny'],
])("opencode's %j on %s: %s", async (bash, command, decision) => {
  expect(decisionOf(command, await loadJson({ model: 'any', permission: { edit: 'deny', bash } }))).toBe(decision);
});

test.each([
  [{ allow: ['Bash(make:*)'] }, 'timeout 9 make all && ls', 'allow'],
  [{ allow: ['Bash(make all)'] }, 'make all install', 'delegate'],
  [{ allow: ['Bash(make *)'] }, 'make > log', 'delegate'],
  [{ allow: ['Bash(make *)'] }, 'CC=x make', 'delegate'],
  [{ allow: ['Bash(find *)'] }, 'find build -delete', 'delegate'],
  [{ deny: ['Bash(make\u00a0all:*)'] }, 'make all', 'deny'],
  [{ deny: ['Bash(make *)'], allow: ['Bash(make all)'] }, 'CC=x make all', 'deny'],
  [{ ask: ['Bash(* --version)'], allow: ['Bash'] }, 'make --version', 'ask'],
  [{ deny: ['Bash'], allow: ['Bash(ls)'] }, 'ls', 'deny'],
  [{ deny: ['Bash(l?)', 'Read(./src)', 'Bash(run_in_background:true)'] }, 'ls', 'allow'],
])("Claude Code's %j on %s: %s", async (permissions, command, decision) => {
  expect(decisionOf(command, await loadJson({ hooks: {}, permissions }))).toBe(decision);
});
