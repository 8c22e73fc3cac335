// The shapes that Claude Code introduced and other runtimes took over.
import type { Reply, ToolCall, Verdict } from './adapter.ts';
import { type Fields, firstText, requireFields, requireText } from './fields.ts';
import { type Part, TIMEOUT_SECONDS } from './wiring/parts.ts';

const DECISIONS = { pass: undefined, approve: 'allow', ask: 'ask', deny: 'deny' } as const;

export function readCall({ tool_name, tool_input, cwd }: Fields): ToolCall {
  return {
    tool: requireText(tool_name, 'tool_name'),
    input: requireFields(tool_input, 'tool_input'),
    cwd: firstText(cwd),
  };
}

export function answer({ kind, why, rewritten }: Verdict): Reply {
  if (kind === 'pass' && !rewritten) return {};
  const decision = DECISIONS[kind] && { permissionDecision: DECISIONS[kind], permissionDecisionReason: why };
  return { json: { hookSpecificOutput: { hookEventName: 'PreToolUse', ...decision, updatedInput: rewritten } } };
}

export function hookGroup(command: string, matcher = '*'): Fields {
  return { matcher, hooks: [{ type: 'command', command, timeout: TIMEOUT_SECONDS }] };
}

export function hookEntry(path: string, command: string): Part {
  return { kind: 'item', path, at: ['hooks', 'PreToolUse'], value: hookGroup(command) };
}
