import { attempt } from '../../host/regular-file.ts';
import type { RuntimeFacts } from '../../programs/runtime-facts.ts';
import type { Adapter, ToolCall } from '../adapter.ts';
import { type Fields, firstText, isFields, itemsOf, requireFields, requireText, valueAt } from '../fields.ts';
import type { Action } from '../tools.ts';
import { file, list, patch, search, shell } from '../tools.ts';
import { actionsOfUnlisted, sourceOf } from '../unlisted-tools.ts';

export const facts: RuntimeFacts = {
  programs: ['cline'],
  directory: '.cline',
  movedBy: ['CLINE_DIR', ''],
  userFiles: ['hooks', '~/Documents/Cline/Hooks'],
  projectFiles: ['.clinerules/hooks', '.cline/hooks'],
  skipOptions: ['--config'],
};

export const adapter: Adapter = {
  read(payload): ToolCall {
    const cwd = firstText(valueAt(payload, 'workspaceRoots', 0));
    const { name, input } = isFields(payload.tool_call) ? payload.tool_call : ({} as Fields);
    if (typeof name === 'string' && isFields(input)) return { tool: name, input, cwd };
    const { toolName, tool, parameters } = requireFields(payload.preToolUse, 'preToolUse');
    const entries = Object.entries(requireFields(parameters, 'parameters'));
    return {
      tool: requireText(toolName ?? tool, 'toolName'),
      input: Object.fromEntries(entries.map(([key, value]) => [key, decoded(value)])),
      cwd,
      isFixed: true,
    };
  },
  tools: {
    run_commands: commandsIn,
    read_files: file('Read', 'files', 'paths', 'file_paths', 'path'),
    editor: file('Edit', 'path'),
    apply_patch: patch('input'),
    execute_command: shell(),
    read_file: file('Read', 'path'),
    write_to_file: file('Write', 'path'),
    replace_in_file: file('Edit', 'path'),
    search_files: search('path', 'file_pattern'),
    list_files: list(),
    use_mcp_tool: ({ server_name, tool_name, arguments: input }) =>
      actionsOfUnlisted(`mcp__${server_name}__${tool_name}`, requireFields(input ?? {}, 'arguments')),
  },
  canAsk: false,
  answer: ({ kind, why, rewritten }) => ({
    json: kind === 'deny' ? { cancel: true, errorMessage: why } : { cancel: false, overrideInput: rewritten },
  }),
  supervision: { by: 'rewrite', note: 'Only the CLI takes a rewrite.' },
  wiring: ({ isProject, project, user, home, command }) =>
    (isProject ? [`${project}/.clinerules/hooks`] : [`${user}/hooks`, `${home}/Documents/Cline/Hooks`]).map(
      (directory) => ({
        kind: 'file',
        path: `${directory}/PreToolUse`,
        value: `#!/bin/sh\nexec ${command}\n`,
      }),
    ),
  caveats: ["The editor's Hooks setting must be on.", 'In the CLI a blocked call ends the run.'],
  protocol: {
    call: (name, input, cwd) => ({ hookName: 'tool_call', workspaceRoots: [cwd], tool_call: { id: '1', name, input } }),
    pass: { json: { cancel: false } },
    deny: (errorMessage) => ({ json: { cancel: true, errorMessage } }),
    rewrite: (command) => ({ cancel: false, overrideInput: { commands: [command] } }),
  },
  stops: {
    run_commands: { commands: ['ls', { command: 'rm', args: ['-rf', '/'] }] },
    execute_command: { command: 'rm -rf ~' },
    read_files: { files: [{ path: '.env' }] },
    use_mcp_tool: { server_name: 'files', tool_name: 'read_file', arguments: { path: '.env' } },
  },
  spares: { run_commands: { commands: ['npm test'] }, editor: { path: 'a.ts', new_text: '' } },
};

function commandsIn(input: Fields): Action[] {
  const field = ['commands', 'command', 'cmd'].find((key) => input[key] !== undefined);
  if (!field) throw new Error('commands is missing');
  if (input.args !== undefined) return [{ source: sourceOf(input[field], input.args) }];
  return itemsOf(input[field]).map((each) =>
    isFields(each) ? { source: sourceOf(each.command, each.args) } : { source: requireText(each, field), field },
  );
}

/** In `parameters`, lists and objects are JSON in a string. */
function decoded(value: unknown): unknown {
  return typeof value === 'string' && /^[[{]/.test(value) ? (attempt(() => JSON.parse(value)) ?? value) : value;
}
