import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { execa } from 'execa';
import buildIfStale from '../../test/support/build.ts';
import { parseLines } from './section.ts';

const CHECKOUT = fileURLToPath(new URL('../..', import.meta.url));

/**
 * Runs a script of `jailed/` inside the jail that lies beside the corpora. The script reads the commands as a JSON
 * array, and prints a line of JSON for each.
 */
export async function inJail<Result>(corpus: string, script: string, commands: readonly string[]): Promise<Result[]> {
  buildIfStale();
  const tsx = import.meta.resolve('tsx');
  const path = fileURLToPath(new URL(`jailed/${script}`, import.meta.url));
  const { stdout } = await execa(join(corpus, '../jail'), [process.execPath, '--import', tsx, path], {
    cwd: CHECKOUT,
    input: JSON.stringify(commands),
    stderr: 'inherit',
  });
  return parseLines(stdout);
}
