import type { RuntimeFacts } from '../../programs/runtime-facts.ts';
import type { Adapter, Reply, ToolCall } from '../adapter.ts';
import { readCall } from '../claude-style.ts';
import { firstText, valueAt } from '../fields.ts';
import { file, list, search, shell } from '../tools.ts';
import type { Part } from '../wiring/parts.ts';
import { TIMEOUT_SECONDS } from '../wiring/parts.ts';

export const facts: RuntimeFacts = {
  programs: ['cursor-agent'],
  directory: '.cursor',
  userFiles: ['hooks.json'],
  projectFiles: ['.cursor/hooks.json'],
};

export const adapter: Adapter = {
  read(payload): ToolCall {
    const cwd = firstText(payload.cwd, valueAt(payload, 'workspace_roots', 0));
    // The only event that honours an ask. Install leaves it out, since the CLI has been seen to skip its prompt.
    if (payload.hook_event_name === 'beforeShellExecution') {
      return { tool: 'Shell', input: { command: payload.command }, cwd, canAsk: true, isFixed: true };
    }
    return { ...readCall(payload), cwd };
  },
  tools: {
    Shell: shell('command', 'cwd', 'working_directory'),
    Read: file('Read', 'file_path', 'path'),
    Write: file('Write', 'file_path', 'path'),
    Delete: file('Delete', 'file_path', 'path'),
    List: list('file_path'),
    Grep: search('file_path'),
  },
  canAsk: false,
  answer({ kind, why, rewritten }): Reply {
    if (kind === 'deny' || kind === 'ask') return { json: { permission: kind, user_message: why, agent_message: why } };
    return { json: rewritten ? { permission: 'allow', updated_input: rewritten } : {} };
  },
  supervision: { by: 'rewrite', note: "Cursor takes a rewrite only with `allow`, which may skip Cursor's own prompt." },
  wiring({ isProject, project, user, command }): Part[] {
    const path = `${isProject ? `${project}/.cursor` : user}/hooks.json`;
    return [
      { kind: 'header', path, at: ['version'], value: 1 },
      { kind: 'item', path, at: ['hooks', 'preToolUse'], value: { command, matcher: '*', timeout: TIMEOUT_SECONDS } },
    ];
  },
  caveats: ["Cloud agents do not load the user's hooks."],
  protocol: {
    call: (tool_name, tool_input, cwd) => ({
      hook_event_name: 'preToolUse',
      tool_name,
      tool_input,
      workspace_roots: [cwd],
    }),
    pass: { json: {} },
    deny: (why) => ({ json: { permission: 'deny', user_message: why, agent_message: why } }),
    rewrite: (command) => ({ permission: 'allow', updated_input: { command } }),
  },
  stops: {
    Shell: { command: 'rm -rf *', working_directory: '/' },
    Read: { file_path: '.env' },
    Delete: { file_path: '.git' },
    Grep: { pattern: '.', file_path: '~/.ssh' },
  },
  spares: { Shell: { command: 'npm test' }, Delete: { file_path: 'build' }, List: { file_path: '~/.ssh' } },
};
