import { findEntry } from '../../host/log/read.ts';
import { printable } from '../../host/terminal-text.ts';
import { onlyWord, readInterleaved } from '../arguments.ts';
import { painterFor } from '../colour.ts';
import type { Caller } from '../command.ts';
import { entryAsJson, showEntry } from '../log-entries.ts';

export const help = `
Usage: guard why [--json] ID

Explains one logged decision. ID is at the end of a refusal, and in 'guard log'.
Exits 1 if the log has no such entry.

Examples:
  guard why 3f9c01ab7e
`;

export function main(args: readonly string[], caller: Caller): number {
  const { options, words } = readInterleaved(args, { json: 'flag' });
  const entry = findEntry(caller.env, onlyWord(words, 'the id of one log entry'));
  const wayOut = entry.blocked ? `\nA person can let it through with: guard allow-once ${printable(entry.id)}\n` : '';
  caller.out(options.json ? entryAsJson(entry) : showEntry(entry, painterFor(caller)) + wayOut);
  return 0;
}
