import { cpSync, symlinkSync } from 'node:fs';
import { resolve } from 'node:path';
import { expect, test } from 'vitest';
import { GUARD, workspace } from '../support/workspace.ts';

const DISASTER = JSON.stringify({ tool_name: 'Bash', tool_input: { command: 'rm -rf ~' } });

test('an installed hook works from a path that needs quoting, with no Node on PATH', async () => {
  const space = workspace();
  const copy = `${space.root}/it's "here"`;
  for (const part of ['bin', 'cli']) cpSync(`dist/${part}`, `${copy}/${part}`, { recursive: true });
  symlinkSync(resolve('node_modules'), `${space.root}/node_modules`);
  const hook = (action: string) => space.spawn(`${copy}/bin/guard`, ['hook', 'claude', action]);
  await hook('install');
  const { hooks, env } = JSON.parse(space.read('../home/.claude/settings.json'));
  const { stdout } = await space.spawn('/bin/sh', ['-c', hooks.PreToolUse[0].hooks[0].command], {
    input: `\ufeff${DISASTER}\r\n`,
    env: { PATH: '/nowhere' },
  });
  expect(JSON.parse(String(stdout)).hookSpecificOutput.permissionDecision).toBe('deny');
  expect(env.CLAUDE_CODE_SHELL).toBe(`${copy}/bin/guard-bash`);
  expect(await hook('status')).toMatchObject({ exitCode: 0, stdout: expect.stringMatching(/^claude: current\n/) });
  expect(await space.guard(['hook', 'claude', 'status'])).toMatchObject({
    exitCode: 1,
    stdout: expect.stringMatching(/^claude: reinstall required\n/),
  });
  await space.guard(['hook', 'claude', 'uninstall']);
  expect((await hook('status')).stdout).toMatch(/^claude: not configured\n/);
});

test('install and status say that only the static decision applies in Codex', async () => {
  const { guard } = workspace();
  expect((await guard(['hook', 'codex', 'install', '--project'])).stdout).toMatch(
    /forbids ptrace.*only the static decision/,
  );
  expect((await guard(['hook', 'codex', 'status'])).stdout).toMatch(/^codex: current.*forbids ptrace/s);
});

test('a rewrite says what it costs', async () => {
  const { stdout } = await workspace().guard(['hook', 'hermes', 'install', '--supervise']);
  expect(stdout).toMatch(/rewritten.*own allow and deny rules/);
});

test.each([
  [['--newer-option'], DISASTER, 'unknown option'],
  [[], ' '.repeat(33 * 2 ** 20), 'larger than 32 MiB'],
])('run %j still answers when it cannot judge', async (args, input, cause) => {
  const result = await workspace().guard(['hook', 'kiro', 'run', ...args], { input });
  expect([result.exitCode, result.stderr]).toEqual([2, expect.stringContaining(cause)]);
});

test.each([
  [['vim', 'install'], "unknown runtime 'vim'"],
  [['claude'], 'expected install'],
  [['hermes', 'install', '--project'], 'no hooks for one project'],
  [['codex', 'install', '--approve'], '--approve is not for codex'],
  [['prime-agent', 'install', '--supervise'], 'cannot be supervised'],
])('%j is a usage error', async (args, message) => {
  expect(await workspace().guard(['hook', ...args])).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining(message),
  });
});

test('an ask blocks under a headless Gemini, which would wait for ever', async () => {
  const space = workspace({ gemini: `#!/bin/sh\n'${GUARD}' hook gemini run; true\n` });
  const input = JSON.stringify({ tool_name: 'write_file', tool_input: { file_path: '~/.bashrc' } });
  expect((await space.spawn(space.path('gemini'), ['-p', 'go'], { input })).stdout).toContain('"decision":"deny"');
});
