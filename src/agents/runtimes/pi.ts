import type { RuntimeFacts } from '../../programs/runtime-facts.ts';
import type { Adapter } from '../adapter.ts';
import { firstText } from '../fields.ts';
import { answerPlugin, pluginSource, readPluginCall } from '../plugin.ts';
import { decides, PLUGIN_STYLE } from '../protocol.ts';
import { settingIn } from '../site.ts';
import { file, list, search, shell } from '../tools.ts';
import type { Part } from '../wiring/parts.ts';

export const facts: RuntimeFacts = {
  programs: ['pi'],
  directory: '.pi/agent',
  movedBy: ['PI_CODING_AGENT_DIR', ''],
  userFiles: ['extensions', 'settings.json'],
  projectFiles: ['.pi/extensions', '.pi/settings.json'],
  skipOptions: ['--no-extensions', '-ne'],
};

export const EXTENSION = `
export default function (pi) {
  pi.on('tool_call', async ({ toolName, input }, { cwd, hasUI, ui }) => {
    const { decision, reason } = await consult({ tool_name: toolName, tool_input: input, cwd, can_ask: Boolean(hasUI) });
    if (decision === 'pass' || (decision === 'ask' && (await ui.confirm('guard', reason)))) return undefined;
    return { block: true, reason };
  });
}
`;

export const adapter: Adapter = {
  read: readPluginCall,
  tools: {
    bash: shell(),
    read: file('Read', 'path', 'file_path'),
    write: file('Write', 'path', 'file_path'),
    edit: file('Edit', 'path', 'file_path'),
    grep: search(),
    find: list(),
    ls: list(),
  },
  canAsk: true,
  answer: answerPlugin,
  supervision: {
    by: 'shell',
    shellInUse: ({ project, user }) =>
      firstText(settingIn([`${project}/.pi/settings.json`, `${user}/settings.json`], 'shellPath')),
  },
  wiring(setup): Part[] {
    const directory = setup.isProject ? `${setup.project}/.pi` : setup.user;
    return [
      { kind: 'file', path: `${directory}/extensions/guard.js`, value: pluginSource(setup, EXTENSION) },
      { kind: 'shell', path: `${directory}/settings.json`, at: ['shellPath'], value: setup.shell },
    ];
  },
  caveats: [],
  protocol: { ...PLUGIN_STYLE, ask: decides('ask') },
  stops: { bash: { command: 'rm -rf ~' }, read: { path: '@.env' }, edit: { path: '/etc/sudoers', edits: [] } },
  spares: { bash: { command: 'npm test' }, ls: {} },
};
