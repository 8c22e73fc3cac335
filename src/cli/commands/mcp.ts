import { loadPolicy } from '../../host/policy/load.ts';
import { printable } from '../../host/terminal-text.ts';
import { expectNoWords, readArguments } from '../arguments.ts';
import type { Caller } from '../command.ts';

export const help = `
Usage: guard mcp [--policy FILE]

Serves the Model Context Protocol on standard input and output, with two tools:
  bash    runs a command as guard run would
  check   decides on a command without running it

Options:
  --policy FILE   add the rules in FILE to the configured policy

Examples:
  claude mcp add guard -- guard mcp
  guard mcp --policy review-only.toml
`;

export async function main(args: readonly string[], caller: Caller): Promise<number> {
  const { options, words } = readArguments(args, { policy: 'value' });
  expectNoWords(words);
  const setting = { cwd: caller.cwd, env: caller.env, file: options.policy && caller.resolve(options.policy) };
  // A faulty policy is told to whoever sets the server up, not first to the model.
  await loadPolicy(setting);
  const { serveMcp } = await import('../../agents/mcp/server.ts');
  await serveMcp(setting, ({ message }) => caller.err(`guard: ${printable(message)}\n`));
  return 0;
}
