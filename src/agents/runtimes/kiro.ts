import type { RuntimeFacts } from '../../programs/runtime-facts.ts';
import type { Adapter } from '../adapter.ts';
import { readCall } from '../claude-style.ts';
import { claudeStyleCall } from '../protocol.ts';
import { file, shell } from '../tools.ts';
import { jsonFile, TIMEOUT_SECONDS } from '../wiring/parts.ts';

export const facts: RuntimeFacts = {
  programs: ['kiro-cli'],
  directory: '.kiro',
  movedBy: ['KIRO_HOME', ''],
  userFiles: ['hooks'],
  projectFiles: ['.kiro/hooks'],
};

const reading = file('Read', 'path', 'operations');
const writing = file('Write', 'path', 'operations');
const executing = shell('command', 'working_dir', 'cwd');

export const adapter: Adapter = {
  read: readCall,
  tools: {
    shell: executing,
    execute_bash: executing,
    execute_cmd: executing,
    read: reading,
    read_file: reading,
    fs_read: reading,
    fsRead: reading,
    write: writing,
    fs_write: writing,
    fsWrite: writing,
    str_replace: file('Edit', 'path'),
  },
  canAsk: false,
  answer: ({ kind, why }) => (kind === 'deny' ? { stderr: why, exitCode: 2 } : {}),
  supervision: {
    by: 'shell',
    shellInUse: ({ env }) => env.SHELL,
    note: 'No setting names the shell: that holds only if you start it as `SHELL=$(command -v guard-bash) kiro-cli --v3`.',
  },
  wiring: ({ isProject, project, user, command }) => [
    jsonFile(`${isProject ? `${project}/.kiro` : user}/hooks/guard.json`, {
      version: 'v1',
      hooks: [
        {
          name: 'guard',
          trigger: 'PreToolUse',
          action: { type: 'command', command },
          timeout: TIMEOUT_SECONDS,
          enabled: true,
        },
      ],
    }),
  ],
  caveats: ['Only the v3 engine (kiro-cli --v3) loads this hook.'],
  protocol: { call: claudeStyleCall('preToolUse'), pass: {}, deny: (stderr) => ({ stderr, exitCode: 2 }) },
  stops: {
    shell: { command: 'rm -rf ~' },
    fs_read: { operations: [{ path: 'README.md' }, { path: '.env' }] },
    write: { path: '/etc/sudoers' },
  },
  spares: { shell: { command: 'npm test' }, read: { path: 'README.md' } },
};
