import { statOf } from '../../host/regular-file.ts';
import type { RuntimeFacts } from '../../programs/runtime-facts.ts';
import type { Adapter } from '../adapter.ts';
import { answer, hookGroup, readCall } from '../claude-style.ts';
import { CLAUDE_STYLE, claudeStyleRewrite } from '../protocol.ts';
import { settingIn } from '../site.ts';
import { file, list, patch, search, shell } from '../tools.ts';
import type { Part } from '../wiring/parts.ts';

export const facts: RuntimeFacts = {
  programs: ['droid'],
  directory: '.factory',
  userFiles: ['hooks.json', 'settings.json'],
  projectFiles: ['.factory/hooks.json', '.factory/settings.json'],
  skipOptions: ['--settings'],
};

export const adapter: Adapter = {
  read: readCall,
  tools: {
    Execute: shell(),
    Read: file('Read', 'file_path'),
    Create: file('Write', 'file_path'),
    Edit: file('Edit', 'file_path'),
    ApplyPatch: patch('input'),
    Grep: search('path', 'glob_pattern'),
    Glob: list('folder'),
    LS: list('directory_path'),
  },
  // Its documentation has an ask, but the program only logs one and carries on.
  canAsk: false,
  answer,
  supervision: { by: 'rewrite' },
  ownRules: async (site) => (await import('../own-rules.ts')).droidRules(site),
  wiring({ isProject, project, user, command }): Part[] {
    const directory = isProject ? `${project}/.factory` : user;
    const [hooks, settings] = [`${directory}/hooks.json`, `${directory}/settings.json`];
    // Creating hooks.json would hide the hooks that the user keeps in settings.json.
    const usesSettings = !statOf(hooks) && settingIn([settings], 'hooks') !== undefined;
    const value = hookGroup(command);
    return [
      { kind: 'item', path: hooks, at: ['PreToolUse'], value: usesSettings ? undefined : value },
      { kind: 'item', path: settings, at: ['hooks', 'PreToolUse'], value: usesSettings ? value : undefined },
    ];
  },
  problems: ({ project, user }) =>
    settingIn([`${project}/.factory/settings.json`, `${user}/settings.json`], 'hooksDisabled')
      ? ['"hooksDisabled" is set in the settings: remove it']
      : [],
  caveats: ['Managed settings can switch hooks off.'],
  protocol: { ...CLAUDE_STYLE, rewrite: claudeStyleRewrite },
  stops: {
    Execute: { command: 'rm -rf ~', riskLevel: 'low' },
    Read: { file_path: '.env' },
    ApplyPatch: { input: '*** Begin Patch\n*** Delete File: /etc/passwd\n*** End Patch' },
  },
  spares: { Execute: { command: 'npm test' }, LS: {} },
};
