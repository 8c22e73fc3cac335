import type { RuntimeFacts } from '../../programs/runtime-facts.ts';
import type { Adapter } from '../adapter.ts';
import { itemsOf, valueAt } from '../fields.ts';
import { answerPlugin, pluginSource, readPluginCall } from '../plugin.ts';
import { decides, PLUGIN_STYLE } from '../protocol.ts';
import { settingIn } from '../site.ts';
import { patch, shell, typed } from '../tools.ts';
import type { Part } from '../wiring/parts.ts';
import { jsonFile } from '../wiring/parts.ts';
import { adapter as pi } from './pi.ts';

export const facts: RuntimeFacts = {
  programs: ['openclaw'],
  directory: '.openclaw',
  movedBy: ['OPENCLAW_STATE_DIR', ''],
  userFiles: ['extensions', 'openclaw.json'],
  projectFiles: [],
  skipOptions: ['--dev', '--profile'],
  skipVariables: ['OPENCLAW_HOME', 'OPENCLAW_PROFILE', 'OPENCLAW_CONFIG_PATH'],
};

const PLUGIN = `
export default {
  id: 'guard',
  name: 'guard',
  register(api) {
    if (SHELL) process.env.SHELL = SHELL;
    api.on('before_tool_call', async ({ toolName, params, toolKind }, context) => {
      const { decision, reason } = await consult({
        tool_name: toolKind === 'code_mode_exec' ? toolKind : toolName,
        tool_input: params,
        cwd: api.runtime?.agent?.resolveAgentWorkspaceDir(api.runtime.config.current(), context?.agentId),
      });
      if (decision === 'ask') return { requireApproval: { title: 'guard', description: reason, severity: 'warning' } };
      if (decision !== 'pass') return { block: true, blockReason: reason };
    });
  },
};
`;

export const adapter: Adapter = {
  read: readPluginCall,
  tools: {
    ...pi.tools,
    // A sandbox or a remote node does not use the Gateway's shell.
    exec: (input) =>
      shell(
        'command',
        'workdir',
      )(input).map((action) =>
        input.host === 'sandbox' || input.host === 'node' ? { ...action, field: undefined } : action,
      ),
    // JavaScript, whose own tool calls reach the hook one by one.
    code_mode_exec: () => [],
    process: typed('data', 'text', 'literal'),
    apply_patch: patch('input'),
  },
  canAsk: true,
  answer: answerPlugin,
  supervision: {
    by: 'shell',
    shellInUse: ({ env }) => env.SHELL,
    note: 'Sandboxes and remote nodes are not supervised.',
  },
  wiring(setup): Part[] {
    const directory = `${setup.user}/extensions/guard`;
    const description = setup.marker;
    // A plugin that is merely present is listed as enabled, but its hooks do not run.
    const path = `${setup.user}/openclaw.json`;
    const enabled: Part = { kind: 'switch', path, at: ['plugins', 'entries', 'guard'], value: { enabled: true } };
    return [
      { kind: 'file', path: `${directory}/index.js`, value: pluginSource(setup, PLUGIN) },
      jsonFile(`${directory}/package.json`, {
        name: 'guard',
        version: '1.0.0',
        description,
        type: 'module',
        openclaw: { extensions: ['./index.js'] },
      }),
      jsonFile(`${directory}/openclaw.plugin.json`, {
        id: 'guard',
        name: 'guard',
        description,
        activation: { onStartup: true, onCapabilities: ['hook'] },
        configSchema: { type: 'object', properties: {} },
      }),
      ...(pluginSettings(setup.user) === null ? [] : [enabled]),
    ];
  },
  problems({ user }): string[] {
    const plugins = pluginSettings(user);
    if (plugins === null) return ['guard cannot read JSON5 in openclaw.json: run `openclaw plugins enable guard`'];
    if (valueAt(plugins, 'enabled') === false) return ['"plugins.enabled" in openclaw.json is false: remove it'];
    const allowed = itemsOf(valueAt(plugins, 'allow'));
    return allowed.length > 0 && !allowed.includes('guard')
      ? ['"plugins.allow" in openclaw.json lacks "guard": add it']
      : [];
  },
  caveats: ['The Gateway loads the plugin when it restarts.'],
  protocol: { ...PLUGIN_STYLE, ask: decides('ask') },
  stops: { exec: { command: 'rm -rf ~' }, process: { action: 'write', data: 'rm -rf ~\n' }, read: { path: '.env' } },
  spares: { exec: { command: 'npm test' }, process: { action: 'poll' } },
};

/** `null` when the file is not plain JSON. */
function pluginSettings(directory: string): unknown {
  return settingIn([`${directory}/openclaw.json`], 'plugins');
}
