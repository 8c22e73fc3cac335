import { readTrust, trustRoot } from '../../host/controls/trust.ts';
import { printable } from '../../host/terminal-text.ts';
import { expectNoWords, onlyWord, readInterleaved } from '../arguments.ts';
import type { Caller } from '../command.ts';

export const help = `
Usage: guard trust ROOT
       guard trust --list

Lets the custom guards in ROOT/.guard/guards be enabled. None runs until it is.
Your home directory cannot be a root.

Examples:
  guard trust .
  guard guards new no-deploy --project .
  guard guards enable no-deploy --project .
`;

export async function main(args: readonly string[], caller: Caller): Promise<number> {
  const { options, words } = readInterleaved(args, { list: 'flag' });
  if (options.list) {
    // Self-protection lets an agent use --list, so it must never change anything.
    expectNoWords(words);
    for (const root of readTrust(caller.env).roots) caller.out(`${printable(root)}\n`);
    return 0;
  }
  const root = await trustRoot(caller.env, caller.resolve(onlyWord(words, 'one directory, or --list')));
  caller.out(`Trusted ${printable(root)}. Its custom guards stay inert until you enable them.\n`);
  return 0;
}
