import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { RUNTIME_TABLE, runtimeTable } from '../../scripts/runtime-table.ts';
import { loadAdapter } from '../../src/agents/load-adapter.ts';
import { claudeStyleReply } from '../../src/agents/protocol.ts';
import { RUNTIME_NAMES } from '../../src/programs/runtimes.ts';
import { hookSpace } from '../support/hook-calls.ts';

const ASKED = 'docker volume prune --all';
const WRAPPED = expect.stringMatching(/^'\/.*\/guard-bash' -c 'npm test'$/);

test('the table of runtimes is current; if not, run `npm run docs`', async () => {
  expect(readFileSync(RUNTIME_TABLE, 'utf8')).toBe(await runtimeTable());
});

describe.each(RUNTIME_NAMES)('%s', async (runtime) => {
  const { stops, spares, protocol } = await loadAdapter(runtime);
  const { pass, deny, ask, rewrite } = protocol;
  const [shellTool = '', shellInput] = Object.entries(spares)[0] ?? [];
  const running = (command: string) => JSON.parse(JSON.stringify(shellInput).replace('npm test', command));

  test.each(Object.entries(stops))('denies %s %j, and says what to do instead', async (tool, input) => {
    const why = expect.stringMatching(/^guard: refused (?!.*approv).*Instead: \w/);
    expect(await hookSpace().call(runtime, tool, input)).toEqual(deny(why));
  });

  test.each(Object.entries(spares))('has no opinion on %s %j', async (tool, input) => {
    expect(await hookSpace().call(runtime, tool, input)).toEqual(pass);
  });

  test(ask ? 'puts an ask to the person' : 'blocks an ask, saying that a person must approve', async () => {
    expect(await hookSpace().call(runtime, shellTool, running(ASKED))).toEqual(
      ask?.(expect.stringContaining(ASKED)) ?? deny(expect.stringContaining('A person must approve')),
    );
  });

  test.each(['', '{"tool_name":', 'null', '[]', '{}'])('blocks on the input %j', async (payload) => {
    expect(await hookSpace().send(runtime, payload)).toEqual(deny(expect.stringContaining('could not judge')));
  });

  test('blocks a shell call that has no command', async () => {
    expect(await hookSpace().call(runtime, shellTool, {})).toEqual(deny(expect.stringContaining('could not judge')));
  });

  test(rewrite ? 'rewrites only when supervising' : 'never rewrites', async () => {
    const reply = await hookSpace().call(runtime, shellTool, running('npm test'), { supervise: true });
    expect(reply).toEqual(rewrite ? { json: rewrite(WRAPPED) } : pass);
  });
});

test("Copilot answers VS Code in Claude Code's format", async () => {
  const payload = { hook_event_name: 'PreToolUse', tool_name: 'run_in_terminal', tool_input: { command: 'rm -rf ~' } };
  expect(await hookSpace().send('copilot', payload)).toEqual(
    claudeStyleReply('deny')(expect.stringContaining('rm -rf')),
  );
});

test("Cursor's shell event can ask", async () => {
  const { json } = await hookSpace().send('cursor', { hook_event_name: 'beforeShellExecution', command: ASKED });
  expect(json.permission).toBe('ask');
});

test("Cline's editor sends lists as JSON in a string, and takes no rewrite", async () => {
  const send = (command: string) =>
    hookSpace().send(
      'cline',
      {
        hookName: 'PreToolUse',
        preToolUse: { tool: 'run_commands', parameters: { commands: JSON.stringify([command]) } },
      },
      { supervise: true },
    );
  expect((await send('rm -rf ~')).json.cancel).toBe(true);
  expect((await send('npm test')).json).toEqual({ cancel: false });
});

test.each([
  [['/usr/bin/gemini'], true, true],
  [['node', '/usr/bin/gemini', '-p', 'go'], true, false],
  [['node', '/usr/bin/gemini'], false, false],
  [['node', '/usr/bin/gemini', '--acp'], false, true],
])('Gemini started as %j, with a terminal: %s, can ask: %s', async (argv, hasTerminal, expected) => {
  const { canAsk } = await loadAdapter('gemini');
  const hook = { argv: ['bash', '-c', '/bin/guard hook gemini run'], hasTerminal: false };
  expect(typeof canAsk === 'function' && canAsk([hook, { argv, hasTerminal }], {})).toBe(expected);
});

test('a patch that Codex takes from a shell command is judged as a patch', async () => {
  const patch = "<<'EOF'\n*** Begin Patch\n*** Delete File: /etc/passwd\n*** End Patch\nEOF";
  const { call } = hookSpace();
  expect(await call('codex', 'Bash', { command: `apply_patch ${patch}` })).toEqual(
    claudeStyleReply('deny')(expect.stringContaining('/etc/passwd')),
  );
  expect(await call('codex', 'Bash', { command: `cat >apply_patch ${patch}` })).toEqual({});
});
