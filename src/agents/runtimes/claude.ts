import type { RuntimeFacts } from '../../programs/runtime-facts.ts';
import type { Adapter } from '../adapter.ts';
import { answer, hookEntry, readCall } from '../claude-style.ts';
import { requireText } from '../fields.ts';
import { CLAUDE_STYLE, claudeStyleReply } from '../protocol.ts';
import { settingIn } from '../site.ts';
import { code, file, list, search, shell } from '../tools.ts';
import type { Part } from '../wiring/parts.ts';

export const facts: RuntimeFacts = {
  programs: ['claude', 'claude-code'],
  directory: '.claude',
  movedBy: ['CLAUDE_CONFIG_DIR', ''],
  userFiles: ['settings.json', '/etc/claude-code'],
  projectFiles: ['.claude/settings.json', '.claude/settings.local.json'],
  skipOptions: ['--bare', '--safe-mode', '--settings'],
  sources: { option: '--setting-sources', names: ['user', 'policy', 'project', 'local'] },
  skipVariables: ['CLAUDE_CODE_SIMPLE', 'CLAUDE_CODE_SAFE_MODE'],
};

export const adapter: Adapter = {
  read: readCall,
  tools: {
    Bash: shell(),
    Monitor: (input) => (input.command === undefined ? [] : [{ source: requireText(input.command, 'command') }]),
    PowerShell: code('pwsh', 'command'),
    Read: file('Read', 'file_path'),
    Write: file('Write', 'file_path'),
    Edit: file('Edit', 'file_path'),
    MultiEdit: file('Edit', 'file_path'),
    NotebookEdit: file('Edit', 'notebook_path'),
    Glob: list(),
    Grep: search(),
  },
  canAsk: true,
  answer,
  supervision: { by: 'shell', shellInUse: ({ env }) => env.CLAUDE_CODE_SHELL },
  ownRules: async (site, call) => (await import('../own-rules.ts')).claudeRules(site, call),
  wiring({ isProject, project, user, command, shell }): Part[] {
    const path = isProject ? `${project}/.claude/settings.json` : `${user}/settings.json`;
    return [hookEntry(path, command), { kind: 'shell', path, at: ['env', 'CLAUDE_CODE_SHELL'], value: shell }];
  },
  problems({ project, user }): string[] {
    const files = [
      `${project}/.claude/settings.local.json`,
      `${project}/.claude/settings.json`,
      `${user}/settings.json`,
    ];
    return settingIn(files, 'disableAllHooks') ? ['"disableAllHooks" is set in the settings: remove it'] : [];
  },
  caveats: ['Managed settings can switch hooks off, and files attached with @ reach no hook.'],
  protocol: { ...CLAUDE_STYLE, ask: claudeStyleReply('ask') },
  stops: {
    Bash: { command: 'rm -rf ~' },
    Monitor: { command: 'rm -rf ~' },
    Read: { file_path: '.env' },
    Write: { file_path: '/etc/sudoers', content: '' },
    Edit: { file_path: '~/.ssh/authorized_keys', old_string: 'a', new_string: 'b' },
    NotebookEdit: { notebook_path: '/etc/cron.d/job', new_source: '' },
    Grep: { pattern: 'KEY', glob: '**/.env*' },
    mcp__filesystem__read_text_file: { path: '~/.aws/credentials' },
  },
  spares: {
    Bash: { command: 'npm test' },
    Read: { file_path: '.env.example' },
    Write: { file_path: 'notes.md', content: 'rm -rf ~' },
    Grep: { pattern: 'TODO', glob: '*.{ts,tsx}' },
    Glob: { pattern: '*', path: '~/.ssh' },
    TodoWrite: { todos: [] },
  },
};
