// The work that is done once, for the snapshot of `check` and hooks, and so by no call.
import { check } from '../../policy/check.ts';
import { exampleProject } from '../../policy/guards/example-project.ts';
import { recommended } from '../../policy/policy.ts';
import { EVERYDAY_COMMANDS } from './everyday.ts';
import { hookCall, rehearseCalls } from './stage.ts';

/** A refusal is worded and fingerprinted, and a harmless command is put to the runtime's own rules. */
const HOOK_COMMANDS = ['git reset --hard', 'git status; cat README.md'];

export function rehearse(): Promise<void> {
  const checks = EVERYDAY_COMMANDS.map((source) => ({ args: ['check', '--', source] }));
  const hooks = HOOK_COMMANDS.map((source) => hookCall(source, '--approve'));
  return rehearseCalls([...checks, { args: ['check', '--json', '--', 'ls'] }, ...hooks]);
}

/** Loads modules and fills tables. What this leaves behind serves every later call, so it touches nothing real. */
export async function prepare(): Promise<void> {
  await import('../commands/check.ts');
  await import('../commands/hook.ts');
  await import('../../agents/pipeline.ts');
  await import('../../agents/own-rules.ts');
  await import('../../agents/runtimes/claude.ts');
  await import('../../policy/formats/read-layer.ts');
  await import('../../policy/formats/toml.ts');
  for (const source of [...EVERYDAY_COMMANDS, ...HOOK_COMMANDS]) check(source, recommended, exampleProject());
}
