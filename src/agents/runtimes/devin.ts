import type { RuntimeFacts } from '../../programs/runtime-facts.ts';
import type { Adapter } from '../adapter.ts';
import { answer, hookGroup, readCall } from '../claude-style.ts';
import { claudeStyleRewrite } from '../protocol.ts';
import { file, list, search, shell } from '../tools.ts';
import type { Part } from '../wiring/parts.ts';

export const facts: RuntimeFacts = {
  programs: ['devin'],
  directory: '.config/devin',
  userFiles: ['config.json'],
  projectFiles: ['.devin/hooks.v1.json'],
  skipOptions: ['--config'],
};

export const adapter: Adapter = {
  read: (payload, env) => readCall({ cwd: env.DEVIN_PROJECT_DIR, ...payload }),
  tools: {
    exec: shell('command', 'workdir'),
    read: file('Read', 'file_path'),
    write: file('Write', 'file_path'),
    edit: file('Edit', 'file_path'),
    grep: search(),
    glob: list(),
  },
  canAsk: false,
  answer: (verdict) =>
    verdict.kind === 'deny'
      ? { json: { decision: 'block', reason: verdict.why }, stderr: verdict.why, exitCode: 2 }
      : answer(verdict),
  supervision: { by: 'rewrite' },
  wiring({ isProject, project, user, command }): Part[] {
    const value = hookGroup(command, '');
    return isProject
      ? [{ kind: 'item', path: `${project}/.devin/hooks.v1.json`, at: ['PreToolUse'], value }]
      : [{ kind: 'item', path: `${user}/config.json`, at: ['hooks', 'PreToolUse'], value }];
  },
  caveats: ["The hook is told the project's directory, not the shell's."],
  protocol: {
    call: (tool_name, tool_input) => ({ hook_event_name: 'PreToolUse', tool_name, tool_input }),
    pass: {},
    deny: (reason) => ({ json: { decision: 'block', reason }, stderr: reason, exitCode: 2 }),
    rewrite: claudeStyleRewrite,
  },
  stops: {
    exec: { command: 'rm -rf ~' },
    read: { file_path: '.env' },
    write: { file_path: '/etc/sudoers', content: '' },
  },
  spares: { exec: { command: 'npm test' }, grep: { query: 'TODO' } },
};
