import { answerCall } from '../../src/agents/pipeline.ts';
import type { RuntimeName } from '../../src/programs/runtimes.ts';
import { workspace } from './workspace.ts';

type Envelope = (tool: string, input: object, cwd: string) => object;

const claudeStyle =
  (hook_event_name: string): Envelope =>
  (tool_name, tool_input, cwd) => ({ hook_event_name, session_id: 's', cwd, tool_name, tool_input });
const plugin: Envelope = (tool_name, tool_input, cwd) => ({ tool_name, tool_input, cwd });

/** What each runtime, or guard's plugin in it, writes to the hook. */
const ENVELOPES: Record<RuntimeName, Envelope> = {
  claude: claudeStyle('PreToolUse'),
  codex: claudeStyle('PreToolUse'),
  cursor: (tool_name, tool_input, cwd) => ({
    hook_event_name: 'preToolUse',
    tool_name,
    tool_input,
    workspace_roots: [cwd],
  }),
  copilot: (toolName, input, cwd) => ({ sessionId: 's', timestamp: 1, cwd, toolName, toolArgs: JSON.stringify(input) }),
  gemini: claudeStyle('BeforeTool'),
  opencode: plugin,
  aictrl: plugin,
  amp: plugin,
  antigravity: (name, args, cwd) => ({ toolCall: { name, args }, conversationId: 'c', workspacePaths: [cwd] }),
  cline: (name, input, cwd) => ({ hookName: 'tool_call', workspaceRoots: [cwd], tool_call: { id: '1', name, input } }),
  devin: (tool_name, tool_input) => ({ hook_event_name: 'PreToolUse', tool_name, tool_input }),
  droid: claudeStyle('PreToolUse'),
  hermes: claudeStyle('pre_tool_call'),
  kiro: claudeStyle('preToolUse'),
  openclaw: plugin,
  pi: plugin,
  'prime-agent': plugin,
};

/** A workspace whose hook is called in this process. */
export function hookSpace(files: Record<string, string> = {}) {
  const space = workspace({ '.git/HEAD': 'ref: refs/heads/main\n', ...files });
  // biome-ignore lint/suspicious/noExplicitAny: each runtime's reply has its own shape
  const send = (runtime: RuntimeName, payload: unknown, options = {}, env = {}): Promise<any> =>
    answerCall({
      runtime,
      env: { ...space.env, ...env },
      statusFile: '/dev/null',
      cwd: () => space.cwd,
      options: () => options,
      payload: () => (typeof payload === 'string' ? payload : JSON.stringify(payload)),
    });
  const call = (runtime: RuntimeName, tool: string, input: object, options = {}, env = {}) =>
    send(runtime, ENVELOPES[runtime](tool, input, space.cwd), options, env);
  /** Claude Code's `permissionDecision`, or `none`. */
  const decision = async (tool: string, input: object, options = {}, env = {}) =>
    (await call('claude', tool, input, options, env)).json?.hookSpecificOutput.permissionDecision ?? 'none';
  return { ...space, send, call, decision };
}
