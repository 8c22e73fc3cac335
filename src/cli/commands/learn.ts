import type { Caller } from '../command.ts';
import { runCommand } from '../run-command.ts';

export const help = `
Usage: guard learn [OPTIONS] -- CMD

Runs CMD as guard run does, and adds what its open programs start to .guard/lock.json.
guard run --strict then refuses anything else. What the policy denies is refused here too.

It takes the options of guard run, except --strict.

Examples:
  guard learn -- npm ci
  guard learn -- 'make && make test'
`;

export function main(args: readonly string[], caller: Caller): Promise<number> {
  return runCommand(args, caller, 'learn');
}
