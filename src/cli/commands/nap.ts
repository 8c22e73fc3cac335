import { CONSENT_MINUTES } from '../../host/controls/consent.ts';
import { startNap } from '../../host/controls/nap.ts';
import { expectNoWords, readArguments } from '../arguments.ts';
import type { Caller } from '../command.ts';
import { requirePerson } from '../person.ts';

export const help = `
Usage: guard nap [--all]

Pauses self-protection for ${CONSENT_MINUTES} minutes, in every project and session, so that an
agent can change guard's settings. Changes outlast the nap. 'guard wake' ends it.
It works only in a terminal, outside any supervised command.

Options:
  --all   also pause every guard and rule, and let unpredicted execs run

Examples:
  guard nap
  guard nap --all
`;

export async function main(args: readonly string[], caller: Caller): Promise<number> {
  const { options, words } = readArguments(args, { all: 'flag' });
  expectNoWords(words);
  requirePerson(caller, 'start a nap');
  await startNap(caller.env, options.all ? 'all' : 'self-protection');
  const paused = options.all ? 'All enforcement is paused' : 'Self-protection is paused';
  caller.out(`${paused} for ${CONSENT_MINUTES} minutes, in every session. 'guard wake' ends the nap.\n`);
  return 0;
}
