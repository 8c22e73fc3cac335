import type { RuntimeFacts } from '../../programs/runtime-facts.ts';
import type { Adapter } from '../adapter.ts';
import { firstText } from '../fields.ts';
import { answerPlugin, pluginSource, readPluginCall } from '../plugin.ts';
import { PLUGIN_STYLE } from '../protocol.ts';
import { file, list, patch, search, shell } from '../tools.ts';
import type { Part, Setup } from '../wiring/parts.ts';

export const facts: RuntimeFacts = {
  programs: ['opencode', 'opencode-ai'],
  directory: '.config/opencode',
  movedBy: ['XDG_CONFIG_HOME', '/opencode'],
  userFiles: ['plugins'],
  projectFiles: ['.opencode/plugins'],
  skipOptions: ['--pure'],
  skipVariables: ['OPENCODE_PURE', 'OPENCODE_DISABLE_PROJECT_CONFIG'],
};

export const adapter: Adapter = {
  read: readPluginCall,
  tools: {
    bash: shell('command', 'workdir'),
    read: file('Read', 'filePath'),
    write: file('Write', 'filePath'),
    edit: file('Edit', 'filePath'),
    apply_patch: patch('patchText'),
    grep: search('path', 'include'),
    glob: list(),
  },
  canAsk: false,
  answer: answerPlugin,
  supervision: { by: 'shell', shellInUse: (_site, payload) => firstText(payload.shell) },
  wiring: (setup) => [
    pluginFile(
      setup,
      '.opencode',
      '',
      `
    config(config) {
      if (SHELL) config.shell ??= SHELL;
      shell = config.shell;
    },`,
    ),
  ],
  caveats: ['OpenCode V2 does not load this plugin.'],
  protocol: PLUGIN_STYLE,
  stops: {
    bash: { command: 'rm -rf ~', description: 'tidy up' },
    read: { filePath: '.env' },
    apply_patch: { patchText: '*** Begin Patch\n*** Update File: job\n*** Move to: /etc/cron.d/job\n*** End Patch' },
    grep: { pattern: 'KEY', include: '.env' },
  },
  spares: { bash: { command: 'npm test' }, edit: { filePath: 'a.ts', oldString: 'a', newString: 'b' } },
};

/** The plugin, with code for the time of loading and more hooks, by which `shell` becomes the shell in use. */
export function pluginFile(setup: Setup, projectDirectory: string, onLoad: string, hooks = ''): Part {
  const body = `
export const GuardPlugin = async ({ directory }) => {
  let shell;${onLoad}
  return {${hooks}
    async 'tool.execute.before'({ tool }, { args }) {
      const { decision, reason } = await consult({ tool_name: tool, tool_input: args ?? {}, cwd: directory, shell });
      if (decision !== 'pass') throw new Error(reason);
    },
  };
};
`;
  const directory = setup.isProject ? `${setup.project}/${projectDirectory}` : setup.user;
  return { kind: 'file', path: `${directory}/plugins/guard.js`, value: pluginSource(setup, body) };
}
