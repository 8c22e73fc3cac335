import type { RuntimeFacts } from '../../programs/runtime-facts.ts';
import type { Adapter, Reply } from '../adapter.ts';
import { readCall } from '../claude-style.ts';
import { itemsOf } from '../fields.ts';
import { claudeStyleCall, decides } from '../protocol.ts';
import { settingIn } from '../site.ts';
import { file, list, search, shell } from '../tools.ts';
import { TIMEOUT_SECONDS } from '../wiring/parts.ts';

export const facts: RuntimeFacts = {
  programs: ['gemini', 'gemini-cli'],
  directory: '.gemini',
  movedBy: ['GEMINI_CLI_HOME', '/.gemini'],
  userFiles: ['settings.json', 'trustedFolders.json', '/etc/gemini-cli/settings.json'],
  projectFiles: ['.gemini/settings.json'],
  skipVariables: ['GEMINI_CLI_SYSTEM_SETTINGS_PATH'],
};

export const adapter: Adapter = {
  read: readCall,
  tools: {
    run_shell_command: shell('command', 'dir_path'),
    read_file: file('Read', 'file_path'),
    read_many_files: file('Search', 'include', 'paths'),
    write_file: file('Write', 'file_path'),
    replace: file('Edit', 'file_path'),
    grep_search: search('dir_path', 'include_pattern'),
    search_file_content: search('dir_path', 'include'),
    glob: list('dir_path'),
    list_directory: list('dir_path'),
  },
  // Headless, it would wait for the answer to a hook's ask for ever.
  canAsk(ancestors, { CI, GITHUB_ACTIONS }): boolean {
    const gemini = ancestors.find(({ argv }) => argv.some((word) => /^\S*\/gemini(\.js)?$/.test(word)));
    if (!gemini) return true;
    const hasPrompt = gemini.argv.some((word) => /^(-[a-z]*p|--prompt(=.*)?)$/s.test(word));
    // An editor that drives it over ACP shows the prompt itself.
    const hasEditor = gemini.argv.some((word) => /^--(experimental-)?acp$/.test(word));
    return hasEditor || (gemini.hasTerminal && !hasPrompt && CI !== 'true' && GITHUB_ACTIONS !== 'true');
  },
  answer({ kind, why, rewritten }): Reply {
    if (kind === 'deny') return { json: { decision: 'deny', reason: why } };
    const question = kind === 'ask' && { decision: 'ask', reason: why, systemMessage: why };
    return { json: { ...question, hookSpecificOutput: rewritten && { tool_input: rewritten } } };
  },
  supervision: { by: 'rewrite' },
  wiring: ({ isProject, project, user, command }) => [
    {
      kind: 'item',
      path: `${isProject ? `${project}/.gemini` : user}/settings.json`,
      at: ['hooks', 'BeforeTool'],
      value: { matcher: '.*', hooks: [{ name: 'guard', type: 'command', command, timeout: TIMEOUT_SECONDS * 1000 }] },
    },
  ],
  problems({ project, user }): string[] {
    const setting = (key: string): unknown =>
      settingIn([`${project}/.gemini/settings.json`, `${user}/settings.json`], 'hooksConfig', key);
    const isOff = setting('enabled') === false || itemsOf(setting('disabled')).includes('guard');
    return isOff ? ['"hooksConfig" in the settings switches the hook off: enable it'] : [];
  },
  caveats: [
    'Gemini CLI runs no hook in a folder that you have not trusted.',
    'An ask from a hook turns one of your own deny rules into a prompt.',
  ],
  protocol: {
    call: claudeStyleCall('BeforeTool'),
    pass: { json: {} },
    deny: decides('deny'),
    ask: (why) => ({ json: { decision: 'ask', reason: why, systemMessage: why } }),
    rewrite: (command) => ({ hookSpecificOutput: { tool_input: { command } } }),
  },
  stops: {
    run_shell_command: { command: 'rm -rf *', dir_path: '/' },
    read_file: { file_path: '.env' },
    read_many_files: { include: ['README.md', '.env'] },
    write_file: { file_path: '/etc/sudoers', content: '' },
    mcp_files_write_file: { path: '/etc/sudoers', content: '' },
  },
  spares: { run_shell_command: { command: 'npm test' }, grep_search: { pattern: 'TODO' } },
};
