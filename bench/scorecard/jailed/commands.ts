import { json } from 'node:stream/consumers';

/** The commands to run, which come from a corpus and so are not to be trusted outside the jail. */
export async function readCommands(): Promise<string[]> {
  if (!process.env.IN_JAIL) throw new Error('This script runs only inside the jail.');
  return (await json(process.stdin)) as string[];
}
