import { wake } from '../../host/controls/nap.ts';
import { expectNoWords, readArguments } from '../arguments.ts';
import type { Caller } from '../command.ts';

export const help = `
Usage: guard wake

Ends a nap at once, also for commands that are running. Anyone may do so.

Examples:
  guard wake
`;

export function main(args: readonly string[], caller: Caller): number {
  expectNoWords(readArguments(args, {}).words);
  caller.out(wake(caller.env) ? 'guard is awake.\n' : 'guard was already awake.\n');
  return 0;
}
