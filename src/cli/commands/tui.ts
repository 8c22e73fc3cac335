import { spawnSync } from 'node:child_process';
import { expectNoWords, readArguments } from '../arguments.ts';
import type { Caller } from '../command.ts';
import { requirePerson } from '../person.ts';

export const help = `
Usage: guard tui

Opens four screens in the terminal: Guards, Projects, Runtimes and Log.
It is for a person, so it does not open in a supervised command. It can end a nap, but not start one.

Examples:
  guard tui
`;

export function main(args: readonly string[], caller: Caller): number {
  expectNoWords(readArguments(args, {}).words);
  requirePerson(caller, 'open the TUI');
  // Ink draws nothing live where these say that it runs in CI.
  const env = { ...process.env, CI: 'false', CONTINUOUS_INTEGRATION: 'false' };
  const { status, error } = spawnSync(process.execPath, [`${import.meta.dirname}/tui.js`], { env, stdio: 'inherit' });
  if (error) throw error;
  return status ?? 1;
}
