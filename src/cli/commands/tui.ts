import { createRequire } from 'node:module';
import { expectNoWords, readArguments } from '../arguments.ts';
import { runCached } from '../cached-script.ts';
import type { Caller } from '../command.ts';
import { requirePerson } from '../person.ts';

export const help = `
Usage: guard tui

Opens four screens in the terminal: Guards, Projects, Runtimes and Log.
It is for a person, so it does not open in a supervised command. It can end a nap, but not start one.

Examples:
  guard tui
`;

/** What the bundle of `tui/main.tsx` yields. */
type Screens = (load: NodeJS.Require, importMeta: ImportMeta) => Promise<void>;

export async function main(args: readonly string[], caller: Caller): Promise<number> {
  expectNoWords(readArguments(args, {}).words);
  requirePerson(caller, 'open the TUI');
  // Ink draws nothing live where these say that it runs in CI.
  Object.assign(process.env, { CI: 'false', CONTINUOUS_INTEGRATION: 'false' });
  const script = runCached(import.meta.dirname, 'tui', 'screens');
  await (script.value as Screens)(createRequire(import.meta.url), import.meta);
  script.save();
  return 0;
}
