import type { RuntimeFacts } from '../../programs/runtime-facts.ts';
import type { Adapter } from '../adapter.ts';
import { answer, hookEntry, readCall } from '../claude-style.ts';
import { CLAUDE_STYLE } from '../protocol.ts';
import { patch, shell, typed } from '../tools.ts';

export const facts: RuntimeFacts = {
  programs: ['codex'],
  directory: '.codex',
  movedBy: ['CODEX_HOME', ''],
  userFiles: ['hooks.json', 'config.toml'],
  projectFiles: ['.codex/hooks.json', '.codex/config.toml'],
  skipOptions: ['--disable hooks', '-c features.hooks=false', '--config features.hooks=false', '--ignore-user-config'],
};

/** Codex applies this itself, as it would a call of the tool. */
const PATCH_IN_SHELL = /^(cd [^\n]*&& *)?apply_?patch\s[^\n]*\n?\*\*\* Begin Patch\n/;

export const adapter: Adapter = {
  read: readCall,
  tools: {
    Bash: (input) => [
      ...shell()(input),
      ...(PATCH_IN_SHELL.test(String(input.command)) ? patch('command')(input) : []),
    ],
    apply_patch: patch('command'),
    write_stdin: typed('chars'),
  },
  canAsk: false,
  // Codex takes a rewrite only with `allow`, which there approves nothing.
  answer: (verdict) => answer(verdict.rewritten ? { ...verdict, kind: 'approve' } : verdict),
  supervision: {
    by: 'rewrite',
    note: "Codex's sandbox forbids ptrace, so inside it only the static decision applies. Use --supervise only with --sandbox danger-full-access: in the sandbox every command would fail.",
  },
  wiring: ({ isProject, project, user, command }) => [
    hookEntry(`${isProject ? `${project}/.codex` : user}/hooks.json`, command),
  ],
  caveats: [
    'Codex skips a new or changed hook until you trust it in /hooks.',
    "The hook is not told a command's own working directory, nor what is later typed into it.",
  ],
  protocol: {
    ...CLAUDE_STYLE,
    rewrite: (command) => ({
      hookSpecificOutput: {
        hookEventName: 'PreToolUse',
        permissionDecision: 'allow',
        permissionDecisionReason: 'guard: shown to be harmless',
        updatedInput: { command },
      },
    }),
  },
  stops: {
    Bash: { command: 'rm -rf ~' },
    apply_patch: { command: '*** Begin Patch\n*** Add File: /etc/cron.d/job\n+x\n*** End Patch' },
  },
  spares: {
    Bash: { command: 'npm test' },
    apply_patch: { command: '*** Begin Patch\n*** Add File: a.md\n+*** Delete File: /etc/passwd\n*** End Patch' },
  },
};
