import { CONSENT_MINUTES } from '../../host/controls/consent.ts';
import { grantPass } from '../../host/controls/passes.ts';
import { findEntry } from '../../host/log/read.ts';
import { onlyWord, readArguments } from '../arguments.ts';
import { painterFor } from '../colour.ts';
import type { Caller } from '../command.ts';
import { showEntry } from '../log-entries.ts';
import { requirePerson } from '../person.ts';

export const help = `
Usage: guard allow-once ID

Lets the command that was blocked under ID through once: the same text, in the same
directory, within ${CONSENT_MINUTES} minutes. Only what blocked it is set aside.
It works only in a terminal, outside any supervised command.

ID is at the end of the refusal, and in 'guard log --blocked'.

Examples:
  guard allow-once 3f9c01ab7e
`;

export async function main(args: readonly string[], caller: Caller): Promise<number> {
  const id = onlyWord(readArguments(args, {}).words, 'the id of one log entry');
  requirePerson(caller, 'let a command through');
  const entry = findEntry(caller.env, id);
  await grantPass(caller.env, entry);
  caller.out(`${showEntry(entry, painterFor(caller))}\nIt may run once in the next ${CONSENT_MINUTES} minutes.\n`);
  return 0;
}
