import { untrustRoot } from '../../host/controls/trust.ts';
import { printable } from '../../host/terminal-text.ts';
import { onlyWord, readArguments } from '../arguments.ts';
import type { Caller } from '../command.ts';

export const help = `
Usage: guard untrust ROOT

Revokes a trusted root, and disables its custom guards. 'guard trust --list' lists the roots.

Examples:
  guard untrust ~/src/shop
`;

export async function main(args: readonly string[], caller: Caller): Promise<number> {
  const root = caller.resolve(onlyWord(readArguments(args, {}).words, 'one directory'));
  const revoked = await untrustRoot(caller.env, root);
  const guards = revoked.length > 0 ? `, and disabled ${revoked.join(', ')}` : '';
  caller.out(`${printable(`Revoked ${root}${guards}.`)}\n`);
  return 0;
}
