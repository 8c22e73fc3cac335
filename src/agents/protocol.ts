import type { Reply } from './adapter.ts';
import type { Fields } from './fields.ts';

/** Examples of a runtime's messages. They restate its documentation, so that no adapter is checked against itself. */
export interface Protocol {
  /** What the runtime, or guard's plugin in it, writes to the hook. */
  call(tool: string, input: object, cwd: string): Fields;
  readonly pass: Reply;
  deny(why: string): Reply;
  /** Absent if the runtime has no prompt. */
  ask?(why: string): Reply;
  /** The JSON that replaces the command of the first example in `spares`. Absent if nothing is rewritten. */
  rewrite?(command: string): Fields;
}

export const CLAUDE_STYLE: Protocol = { call: claudeStyleCall('PreToolUse'), pass: {}, deny: claudeStyleReply('deny') };

export const PLUGIN_STYLE: Protocol = {
  call: (tool_name, tool_input, cwd) => ({ tool_name, tool_input, cwd }),
  pass: { json: { decision: 'pass' } },
  deny: decides('deny'),
};

export function claudeStyleCall(hook_event_name: string): Protocol['call'] {
  return (tool_name, tool_input, cwd) => ({ hook_event_name, session_id: 's', cwd, tool_name, tool_input });
}

export function claudeStyleReply(permissionDecision: string): (why: string) => Reply {
  return (why) => ({
    json: { hookSpecificOutput: { hookEventName: 'PreToolUse', permissionDecision, permissionDecisionReason: why } },
  });
}

export function claudeStyleRewrite(command: string): Fields {
  return { hookSpecificOutput: { hookEventName: 'PreToolUse', updatedInput: { command } } };
}

export function decides(decision: string): (why: string) => Reply {
  return (reason) => ({ json: { decision, reason } });
}
