import type { RuntimeFacts } from '../../programs/runtime-facts.ts';
import type { Adapter, Reply } from '../adapter.ts';
import { readCall } from '../claude-style.ts';
import { claudeStyleCall, decides } from '../protocol.ts';
import { code, file, list, patch, search, shell, typed } from '../tools.ts';
import { TIMEOUT_SECONDS } from '../wiring/parts.ts';

export const facts: RuntimeFacts = {
  programs: ['hermes'],
  directory: '.hermes',
  movedBy: ['HERMES_HOME', ''],
  userFiles: ['config.yaml', 'shell-hooks-allowlist.json'],
  projectFiles: [],
  skipOptions: ['--safe-mode', '--ignore-user-config'],
  skipVariables: ['HERMES_SAFE_MODE'],
};

export const adapter: Adapter = {
  read: readCall,
  tools: {
    terminal: shell('command', 'workdir'),
    process: typed('data'),
    execute_code: code('python3', 'code'),
    read_file: file('Read', 'path'),
    write_file: file('Write', 'path'),
    patch: (input) => (input.mode === 'patch' ? patch('patch') : file('Edit', 'path'))(input),
    search_files: (input) => (input.target === 'files' ? list() : search('path', 'file_glob'))(input),
  },
  canAsk: false,
  answer({ kind, why, rewritten }): Reply {
    if (kind === 'deny') return { json: { decision: 'block', reason: why } };
    return { json: rewritten ? { action: 'modify', args: rewritten } : {} };
  },
  supervision: { by: 'rewrite', note: 'It needs a recent Hermes and the local terminal backend.' },
  wiring: ({ user, command }) => [
    {
      kind: 'item',
      path: `${user}/config.yaml`,
      at: ['hooks', 'pre_tool_call'],
      value: { command, timeout: TIMEOUT_SECONDS, fail_closed: true },
    },
    // Hermes skips a hook that has no recorded consent.
    {
      kind: 'item',
      path: `${user}/shell-hooks-allowlist.json`,
      at: ['approvals'],
      value: { event: 'pre_tool_call', command },
    },
  ],
  caveats: ["The hook is told Hermes' own directory, not the terminal's."],
  protocol: {
    call: claudeStyleCall('pre_tool_call'),
    pass: { json: {} },
    deny: decides('block'),
    rewrite: (command) => ({ action: 'modify', args: { command } }),
  },
  stops: {
    terminal: { command: 'rm -rf ~' },
    execute_code: { code: "import os\nos.system('rm -rf ~')" },
    patch: { mode: 'patch', patch: '*** Begin Patch\n*** Move File: job -> /etc/cron.d/job\n*** End Patch' },
    search_files: { pattern: '.', path: '~/.ssh', target: 'content' },
  },
  spares: {
    terminal: { command: 'npm test' },
    execute_code: { code: 'print(1)' },
    search_files: { pattern: '*', path: '~/.ssh', target: 'files' },
  },
};
