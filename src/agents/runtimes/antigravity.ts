import type { RuntimeFacts } from '../../programs/runtime-facts.ts';
import type { Adapter } from '../adapter.ts';
import { hookGroup } from '../claude-style.ts';
import { firstText, requireFields, requireText, valueAt } from '../fields.ts';
import { decides } from '../protocol.ts';
import { file, list, search, shell, typed } from '../tools.ts';

export const facts: RuntimeFacts = {
  programs: ['agy'],
  directory: '.gemini/config',
  userFiles: ['hooks.json'],
  projectFiles: ['.agents/hooks.json'],
};

/** There is no neutral value. `ask` is the nearest: it respects the answers that the user has saved. */
const DECISIONS = { pass: 'ask', approve: 'allow', ask: 'force_ask', deny: 'deny' } as const;

export const adapter: Adapter = {
  read: (payload) => ({
    tool: requireText(valueAt(payload, 'toolCall', 'name'), 'toolCall.name'),
    input: requireFields(valueAt(payload, 'toolCall', 'args'), 'toolCall.args'),
    cwd: firstText(valueAt(payload, 'workspacePaths', 0)),
  }),
  tools: {
    run_command: shell('CommandLine', 'Cwd'),
    manage_task: typed('Input'),
    view_file: file('Read', 'AbsolutePath'),
    write_to_file: file('Write', 'TargetFile'),
    replace_file_content: file('Edit', 'TargetFile'),
    multi_replace_file_content: file('Edit', 'TargetFile'),
    list_dir: list('DirectoryPath'),
    find_by_name: list('SearchDirectory'),
    grep_search: search('SearchPath', 'Includes'),
  },
  canAsk: true,
  answer: ({ kind, why, rewritten }) => ({
    json: { decision: DECISIONS[kind], reason: kind === 'pass' ? undefined : why, overwrite: rewritten },
  }),
  supervision: { by: 'rewrite', note: 'The ACP server ignores a rewrite: do not use --supervise with it.' },
  wiring: ({ isProject, project, user, command }) => [
    {
      kind: 'member',
      path: `${isProject ? `${project}/.agents` : user}/hooks.json`,
      at: ['guard'],
      value: { enabled: true, PreToolUse: [hookGroup(command, '.*')] },
    },
  ],
  caveats: ['A hook cannot abstain, so Antigravity may prompt for calls that it used to run unasked.'],
  protocol: {
    call: (name, args, cwd) => ({ toolCall: { name, args }, conversationId: 'c', workspacePaths: [cwd] }),
    pass: { json: { decision: 'ask' } },
    deny: decides('deny'),
    ask: decides('force_ask'),
    rewrite: (CommandLine) => ({ decision: 'ask', overwrite: { CommandLine } }),
  },
  stops: {
    run_command: { CommandLine: 'rm -rf *', Cwd: '/' },
    view_file: { AbsolutePath: '/etc/shadow' },
    write_to_file: { TargetFile: '/etc/sudoers', CodeContent: '' },
  },
  spares: { run_command: { CommandLine: 'npm test' }, grep_search: { SearchPath: '.', Query: 'TODO' } },
};
