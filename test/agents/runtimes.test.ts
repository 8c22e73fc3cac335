import { describe, expect, test } from 'vitest';
import { loadAdapter } from '../../src/agents/runtimes/index.ts';
import type { RuntimeName } from '../../src/programs/runtimes.ts';
import { RUNTIME_NAMES } from '../../src/programs/runtimes.ts';
import { hookSpace } from '../support/hook-calls.ts';

const ASKED = 'docker volume prune --all';
const WRAPPED = expect.stringMatching(/^'\/.*\/guard-bash' -c 'npm test'$/);

const claudeStyle = (permissionDecision: string) => (why: unknown) => ({
  json: { hookSpecificOutput: { hookEventName: 'PreToolUse', permissionDecision, permissionDecisionReason: why } },
});
const decides = (decision: string) => (reason: unknown) => ({ json: { decision, reason } });
const updates = (extra = {}) => ({
  hookSpecificOutput: expect.objectContaining({ updatedInput: { command: WRAPPED }, ...extra }),
});
const plugin = { pass: { json: { decision: 'pass' } }, deny: decides('deny') };

interface Replies {
  pass: object;
  deny(why: unknown): object;
  ask?(why: unknown): object;
  rewrite?: object;
}

const REPLIES: Record<RuntimeName, Replies> = {
  claude: { pass: {}, deny: claudeStyle('deny'), ask: claudeStyle('ask') },
  codex: { pass: {}, deny: claudeStyle('deny'), rewrite: updates({ permissionDecision: 'allow' }) },
  cursor: {
    pass: { json: {} },
    deny: (why) => ({ json: { permission: 'deny', user_message: why, agent_message: why } }),
    rewrite: { permission: 'allow', updated_input: { command: WRAPPED } },
  },
  copilot: {
    pass: {},
    deny: (why) => ({ json: { permissionDecision: 'deny', permissionDecisionReason: why } }),
    ask: (why) => ({ json: { permissionDecision: 'ask', permissionDecisionReason: why } }),
    rewrite: { modifiedArgs: { command: WRAPPED } },
  },
  gemini: {
    pass: { json: {} },
    deny: decides('deny'),
    ask: (why) => ({ json: { decision: 'ask', reason: why, systemMessage: why } }),
    rewrite: { hookSpecificOutput: { tool_input: { command: WRAPPED } } },
  },
  opencode: plugin,
  aictrl: plugin,
  amp: { ...plugin, ask: decides('ask'), rewrite: { decision: 'pass', input: { command: WRAPPED } } },
  antigravity: {
    pass: { json: { decision: 'ask' } },
    deny: decides('deny'),
    ask: decides('force_ask'),
    rewrite: { decision: 'ask', overwrite: { CommandLine: WRAPPED } },
  },
  cline: {
    pass: { json: { cancel: false } },
    deny: (errorMessage) => ({ json: { cancel: true, errorMessage } }),
    rewrite: { cancel: false, overrideInput: { commands: [WRAPPED] } },
  },
  devin: { pass: {}, deny: (why) => ({ ...decides('block')(why), stderr: why, exitCode: 2 }), rewrite: updates() },
  droid: { pass: {}, deny: claudeStyle('deny'), rewrite: updates() },
  hermes: { pass: { json: {} }, deny: decides('block'), rewrite: { action: 'modify', args: { command: WRAPPED } } },
  kiro: { pass: {}, deny: (stderr) => ({ stderr, exitCode: 2 }) },
  openclaw: { ...plugin, ask: decides('ask') },
  pi: { ...plugin, ask: decides('ask') },
  'prime-agent': { ...plugin, ask: decides('ask') },
};

describe.each(RUNTIME_NAMES)('%s', async (runtime) => {
  const { stops, spares } = await loadAdapter(runtime);
  const { pass, deny, ask, rewrite } = REPLIES[runtime];
  // Each adapter's first example is its shell tool.
  const [shellTool = '', shellInput] = Object.entries(spares)[0] ?? [];
  const running = (command: string) =>
    runtime === 'prime-agent'
      ? { code: `!${command}` }
      : JSON.parse(JSON.stringify(shellInput).replace('npm test', command));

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
    expect(reply).toEqual(rewrite ? { json: rewrite } : pass);
  });
});

test("Copilot answers VS Code in Claude Code's format", async () => {
  const payload = { hook_event_name: 'PreToolUse', tool_name: 'run_in_terminal', tool_input: { command: 'rm -rf ~' } };
  expect(await hookSpace().send('copilot', payload)).toEqual(claudeStyle('deny')(expect.stringContaining('rm -rf')));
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
    claudeStyle('deny')(expect.stringContaining('/etc/passwd')),
  );
  expect(await call('codex', 'Bash', { command: `cat >apply_patch ${patch}` })).toEqual({});
});
