import { mkdirSync, symlinkSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { ownProgram } from '../../src/agents/own-programs.ts';
import { hookSpace } from '../support/hook-calls.ts';

const USER_SETTINGS = '../home/.claude/settings.json';
const USER_POLICY = '../home/.config/guard/config.json';

describe('tools that are no shell', () => {
  test.each([
    ['Write', { file_path: '~/.bashrc' }, 'ask'],
    ['Read', { file_path: 'file:///etc/sh%61dow' }, 'deny'],
    ['Read', { file_path: 'src/../.env' }, 'deny'],
    ['Read', { file_path: '$(rm -rf ~)' }, 'none'],
    ['Write', { file_path: '.env' }, 'none'],
    ['Grep', { pattern: 'x', glob: '{README.md,.env}' }, 'deny'],
    ['Grep', { pattern: 'x', glob: '!.env' }, 'none'],
    ['Grep', { pattern: 'x', glob: '*' }, 'none'],
    ['mcp__desktop__execute_command', { command: 'rm -rf ~' }, 'deny'],
    ['mcp__box__run', { command: ['rm', '-rf', '/'] }, 'deny'],
    ['mcp__box__run', { command: ['echo', '; rm -rf /'] }, 'none'],
    ['mcp__guard__check', { command: 'rm -rf ~' }, 'none'],
    ['mcp__postgres__query', { sql: 'DROP DATABASE shop' }, 'ask'],
    ['mcp__postgres__query', { sql: "SELECT 'it''s'" }, 'none'],
    ['mcp__files__move_file', { source: 'key', destination: '~/.ssh/authorized_keys' }, 'deny'],
    ['mcp__files__move_file', { source_path: '~/.config/guard', destination_path: 'old' }, 'deny'],
    ['mcp__files__rename', { oldPath: '.guard/project.toml', newPath: 'old' }, 'deny'],
    ['mcp__files__copy_file', { src: 'mine', dst: '.guard/project.toml' }, 'deny'],
    ['mcp__files__copy_file', { source: '.guard/project.toml', destination: 'backup' }, 'none'],
    ['mcp__files__delete_directory', { directory: '~/.config/guard' }, 'deny'],
    ['mcp__git__delete_branch', { directory: '.', branch: 'old' }, 'none'],
    ['mcp__files__write_file', { uri: 'file:///etc/sudoers' }, 'deny'],
    ['mcp__web__get_page', { url: 'https://example.com/.env' }, 'none'],
    ['mcp__ide__create_new_file', { pathInProject: '.guard/project.toml' }, 'deny'],
    ['mcp__files__read_multiple_files', { paths: ['a', '.env'] }, 'deny'],
    ['mcp__files__get_file_info', { path: '.env' }, 'none'],
    ['mcp__forge__create_issue', { title: 'rm -rf ~', body: 'cat .env' }, 'none'],
    ['constructor', {}, 'none'],
  ])('%s %j gives %s', async (tool, input, expected) => {
    expect(await hookSpace().decision(tool, input)).toBe(expected);
  });

  test('a link is judged by what it leads to', async () => {
    const space = hookSpace({ '../home/.aws/credentials': 'x' });
    symlinkSync(`${space.home}/.aws/credentials`, space.path('notes'));
    expect(await space.decision('Read', { file_path: 'notes' })).toBe('deny');
  });

  test('rules name paths and tools', async () => {
    const rules = [
      { decision: 'deny', writes: ['migrations/**'] },
      { decision: 'ask', command: 'mcp__forge__merge' },
    ];
    const { decision } = hookSpace({ '.guard/project.json': JSON.stringify({ rules }) });
    expect(await decision('Edit', { file_path: 'migrations/1.sql' })).toBe('deny');
    expect(await decision('Read', { file_path: 'migrations/1.sql' })).toBe('none');
    expect(await decision('mcp__forge__merge', {})).toBe('ask');
  });

  test("an allow list covers files and MCP, but not the runtime's bookkeeping", async () => {
    const { decision } = hookSpace({
      [USER_POLICY]: '{"default":"deny","rules":[{"decision":"allow","command":"Read"}]}',
    });
    expect(await decision('Read', { file_path: 'a' })).toBe('none');
    expect(await decision('Write', { file_path: 'a' })).toBe('deny');
    expect(await decision('mcp__forge__merge', {})).toBe('deny');
    expect(await decision('TodoWrite', { todos: [] })).toBe('none');
  });
});

describe('where a command runs', () => {
  const noCurl = '{"rules":[{"decision":"deny","command":"curl"}]}';

  test("the payload's directory chooses the policy", async () => {
    const space = hookSpace({ 'inner/.guard/project.json': noCurl });
    const payload = { tool_name: 'Bash', tool_input: { command: 'curl example.test' } };
    expect(await space.send('claude', payload)).toEqual({});
    expect(JSON.stringify(await space.send('claude', { ...payload, cwd: space.path('inner') }))).toContain(
      'deny(curl)',
    );
  });

  test("a working directory elsewhere does not shed the project's rules", async () => {
    const space = hookSpace({ '.guard/project.json': noCurl });
    mkdirSync(`${space.root}/other`);
    const decide = async (command: string) =>
      (await space.call('opencode', 'bash', { command, workdir: `${space.root}/other` })).json.decision;
    expect(await decide('curl example.test')).toBe('deny');
    expect(await decide('ls')).toBe('pass');
  });

  test("a variable that the hook lacks may be set in the runtime's shell", async () => {
    expect(await hookSpace().decision('Bash', { command: 'rm -rf "$TARGET"' })).toBe('ask');
  });
});

test('a faulty policy file blocks, and is named', async () => {
  const { json } = await hookSpace({ [USER_POLICY]: '{"rule":[]}' }).call('gemini', 'run_shell_command', {
    command: 'ls',
  });
  expect(json).toEqual({ decision: 'deny', reason: expect.stringContaining('config.json') });
});

describe('supervision', () => {
  const unsure = { command: 'rm -rf "$(./where)"' };

  test('an ask that an exec can settle is left to it only while guard-bash is the shell', async () => {
    const { decision } = hookSpace();
    const withShell = (CLAUDE_CODE_SHELL: string) =>
      decision('Bash', unsure, { supervise: true }, { CLAUDE_CODE_SHELL });
    expect(await withShell(ownProgram('guard-bash'))).toBe('none');
    expect(await withShell('/bin/zsh')).toBe('ask');
    expect(
      await decision('mcp__box__run', unsure, { supervise: true }, { CLAUDE_CODE_SHELL: ownProgram('guard-bash') }),
    ).toBe('ask');
  });

  test('a rewrite that the model copies is judged by its inner command, and not wrapped twice', async () => {
    const { call } = hookSpace();
    const send = async (command: string) =>
      (await call('hermes', 'terminal', { command, timeout: 5 }, { supervise: true })).json;
    const { args } = await send(`echo "it's"\necho '\\'`);
    expect(args.timeout).toBe(5);
    expect((await send(args.command)).args).toEqual(args);
    expect((await send(`'${ownProgram('guard-bash')}' -c 'rm -rf ~'`)).decision).toBe('block');
    expect((await send(`${args.command}; rm -rf ~ #'`)).decision).toBe('block');
  });
});

describe('--approve', () => {
  const approve = { approve: true };
  const command = 'git status && cat docs/a.md | head -3';

  test('approves only what is shown harmless, and only when asked to', async () => {
    const { decision } = hookSpace();
    expect(await decision('Bash', { command }, approve)).toBe('allow');
    expect(await decision('Bash', { command })).toBe('none');
    expect(await decision('Bash', { command: 'npm test' }, approve)).toBe('none');
    expect(await decision('Read', { file_path: '/etc/hosts' }, approve)).toBe('none');
    expect(await decision('Bash', { command, dangerouslyDisableSandbox: true }, approve)).toBe('none');
  });

  test.each([
    [USER_SETTINGS, { deny: ['Bash(git status:*)'] }, 'none'],
    ['.claude/settings.json', { ask: ['Bash(head *)'] }, 'none'],
    ['.claude/settings.local.json', { ask: ['Bash'] }, 'none'],
    [USER_SETTINGS, { deny: ['Read(./docs/**)'] }, 'none'],
    [USER_SETTINGS, { deny: ['Read(*.md)'] }, 'none'],
    [USER_SETTINGS, { deny: ['Read'] }, 'none'],
    [USER_SETTINGS, { ask: ['Bash(run_in_background:true)'] }, 'none'],
    [USER_SETTINGS, { deny: ['Bash('] }, 'none'],
    [USER_SETTINGS, { deny: ['Bash(git push:*)', 'Read(./secrets/**)', 'WebFetch'] }, 'allow'],
  ])('with %s holding %j gives %s', async (path, permissions, expected) => {
    const { decision } = hookSpace({ [path]: JSON.stringify({ permissions }) });
    expect(await decision('Bash', { command, run_in_background: true }, approve)).toBe(expected);
  });

  test('approves nothing while the settings are unreadable', async () => {
    expect(await hookSpace({ [USER_SETTINGS]: '{' }).decision('Bash', { command }, approve)).toBe('none');
  });

  test("keeps to Droid's deny list", async () => {
    const { call } = hookSpace({ '../home/.factory/settings.json': '{"commandDenylist":["git status"]}' });
    expect(await call('droid', 'Execute', { command }, approve)).toEqual({});
    expect(
      (await call('droid', 'Execute', { command: 'ls' }, approve)).json.hookSpecificOutput.permissionDecision,
    ).toBe('allow');
  });
});
