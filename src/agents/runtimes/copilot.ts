import type { RuntimeFacts } from '../../programs/runtime-facts.ts';
import type { Adapter, Reply, ToolCall } from '../adapter.ts';
import { answer, readCall } from '../claude-style.ts';
import { type Fields, firstText, requireFields, requireText } from '../fields.ts';
import { settingIn } from '../site.ts';
import { file, list, patch, search, shell, type Tool, typed } from '../tools.ts';
import { jsonFile, TIMEOUT_SECONDS } from '../wiring/parts.ts';

export const facts: RuntimeFacts = {
  programs: ['copilot'],
  directory: '.copilot',
  movedBy: ['COPILOT_HOME', ''],
  userFiles: ['hooks', 'settings.json', '/etc/github-copilot/policy.d'],
  projectFiles: ['.github/hooks', '.github/copilot/settings.json', '.github/copilot/settings.local.json'],
  skipOptions: ['--config-dir'],
};

const grep: Tool = (input) => search(input.paths === undefined ? 'path' : 'paths')(input);

export const adapter: Adapter = {
  read(payload): ToolCall {
    if (isFromEditor(payload)) return readCall(payload);
    const { toolName, toolArgs, cwd } = payload;
    return { tool: requireText(toolName, 'toolName'), input: argumentsOf(toolArgs), cwd: firstText(cwd) };
  },
  tools: {
    bash: shell(),
    write_bash: typed('input'),
    view: file('Read', 'path'),
    create: file('Write', 'path'),
    edit: file('Edit', 'path'),
    apply_patch: patch('input', 'patch'),
    grep,
    rg: grep,
    glob: list('paths'),
    // The session's own scratch databases.
    sql: () => [],
    session_store_sql: () => [],
    run_in_terminal: shell(),
    read_file: file('Read', 'filePath'),
    create_file: file('Write', 'filePath'),
    replace_string_in_file: file('Edit', 'filePath'),
    multi_replace_string_in_file: file('Edit', 'replacements'),
    grep_search: search('path', 'includePattern'),
  },
  canAsk: true,
  answer(verdict, payload): Reply {
    if (isFromEditor(payload)) return answer(verdict);
    const { kind, why, rewritten } = verdict;
    if (kind === 'pass') return { json: rewritten && { modifiedArgs: rewritten } };
    return { json: { permissionDecision: kind, permissionDecisionReason: why, modifiedArgs: rewritten } };
  },
  supervision: { by: 'rewrite' },
  wiring: ({ isProject, project, user, command }) => [
    jsonFile(`${isProject ? `${project}/.github` : user}/hooks/guard.json`, {
      version: 1,
      hooks: { preToolUse: [{ type: 'command', command, timeoutSec: TIMEOUT_SECONDS }] },
    }),
  ],
  problems: ({ project, user }) =>
    settingIn([`${project}/.github/copilot/settings.json`, `${user}/settings.json`], 'disableAllHooks')
      ? ['"disableAllHooks" is set in the settings: remove it']
      : [],
  caveats: ["A repository's settings can switch the user's hooks off."],
  protocol: {
    call: (toolName, input, cwd) => ({ sessionId: 's', timestamp: 1, cwd, toolName, toolArgs: JSON.stringify(input) }),
    pass: {},
    deny: (why) => ({ json: { permissionDecision: 'deny', permissionDecisionReason: why } }),
    ask: (why) => ({ json: { permissionDecision: 'ask', permissionDecisionReason: why } }),
    rewrite: (command) => ({ modifiedArgs: { command } }),
  },
  stops: {
    bash: { command: 'rm -rf ~' },
    write_bash: { input: 'rm -rf ~\n' },
    view: { path: '.env' },
    create: { path: '/etc/sudoers', file_text: '' },
    grep: { pattern: '.', paths: ['~/.ssh'] },
  },
  spares: {
    bash: { command: 'npm test' },
    write_bash: { input: "don't" },
    view: { path: 'src' },
    sql: { query: 'DROP TABLE todos' },
  },
};

/** VS Code reads the same file, and speaks as Claude Code does. */
function isFromEditor(payload: Fields): boolean {
  return payload.hook_event_name !== undefined;
}

/** They come as an object, as JSON in a string, or for `apply_patch` as the bare patch. */
function argumentsOf(value: unknown): Fields {
  if (typeof value !== 'string') return requireFields(value, 'toolArgs');
  return value.trimStart().startsWith('***') ? { input: value } : argumentsOf(JSON.parse(value));
}
