import { readArguments } from '../arguments.ts';
import { type Caller, UsageError } from '../command.ts';
import { COMPLETION_SCRIPTS } from '../completion/scripts.ts';
import { vocabularies } from '../completion/vocabulary.ts';

export const help = `
Usage: guard completion bash|zsh|fish

Prints a script that makes the shell complete guard's commands and options.

Examples:
  source <(guard completion bash)
  guard completion zsh >"\${fpath[1]}/_guard"
  guard completion fish >~/.config/fish/completions/guard.fish
`;

export async function main(args: readonly string[], caller: Caller): Promise<number> {
  const [shell = '', extra] = readArguments(args, {}).words;
  const write = Object.hasOwn(COMPLETION_SCRIPTS, shell) ? COMPLETION_SCRIPTS[shell] : undefined;
  if (!write || extra !== undefined) throw new UsageError('name one shell: bash, zsh or fish');
  caller.out(write(await vocabularies()));
  return 0;
}
