import type { RuntimeFacts } from '../../programs/runtime-facts.ts';
import type { Adapter } from '../adapter.ts';
import { answerPlugin, pluginSource, readPluginCall } from '../plugin.ts';
import { decides, PLUGIN_STYLE } from '../protocol.ts';
import { file, patch, search, shell } from '../tools.ts';

export const facts: RuntimeFacts = {
  programs: ['amp'],
  directory: '.config/amp',
  userFiles: ['plugins'],
  projectFiles: ['.amp/plugins'],
  skipVariables: ['PLUGINS'],
};

const PLUGIN = `
export default function (amp) {
  amp.on('tool.call', async ({ tool, input }, context) => {
    const root = amp.system?.workspaceRoot;
    const cwd = root ? amp.helpers.filePathFromURI(root) : undefined;
    const { decision, reason, input: rewritten } = await consult({ tool_name: tool, tool_input: input, cwd });
    const confirm = async () => context.ui.confirm({ title: 'guard', message: reason, confirmButtonText: 'Run' });
    const proceeds = decision === 'pass' || (decision === 'ask' && (await confirm().catch(() => false)));
    if (!proceeds) return { action: 'reject-and-continue', message: reason };
    return rewritten ? { action: 'modify', input: rewritten } : { action: 'allow' };
  });
}
`;

export const adapter: Adapter = {
  read: readPluginCall,
  tools: {
    shell_command: shell('command', 'workdir'),
    Bash: shell('cmd', 'cwd'),
    Read: file('Read', 'path'),
    create_file: file('Write', 'path'),
    edit_file: file('Edit', 'path'),
    apply_patch: patch('patchText'),
    upload_thread_file: file('Read', 'path'),
    download_thread_file: file('Write', 'destination', 'path'),
    Grep: search(),
  },
  canAsk: true,
  answer: answerPlugin,
  supervision: { by: 'rewrite' },
  wiring: (setup) => [
    {
      kind: 'file',
      path: `${setup.isProject ? `${setup.project}/.amp` : setup.user}/plugins/guard.ts`,
      value: pluginSource(setup, PLUGIN),
    },
  ],
  caveats: ['A remote executor needs an install of its own.'],
  protocol: { ...PLUGIN_STYLE, ask: decides('ask'), rewrite: (command) => ({ decision: 'pass', input: { command } }) },
  stops: {
    shell_command: { command: 'rm -rf ~' },
    Bash: { cmd: 'rm -rf ~' },
    create_file: { path: '/etc/sudoers', content: '' },
    upload_thread_file: { path: '~/.ssh/id_ed25519' },
  },
  spares: { shell_command: { command: 'npm test' }, edit_file: { path: 'a.ts', old_str: 'a', new_str: 'b' } },
};
