import { resolve } from 'node:path';
import * as z from 'zod';
import type { Environment } from '../../analysis/types.ts';
import { loadPolicy } from '../../host/policy/load.ts';
import { statOf } from '../../host/regular-file.ts';
import type { Policy } from '../../policy/policy.ts';

/** Where, and under what, the server was started. */
export interface ServerSetting {
  readonly cwd: string;
  readonly env: Environment;
  /** As given to `--policy`. */
  readonly file?: string;
}

/** The arguments that both tools take. */
export const COMMAND_FIELDS = {
  command: z.string().describe('Bash source.'),
  cwd: z.string().optional().describe("The working directory: absolute, or relative to the server's."),
};

/** The directory of one call, and the policy as its files are now. */
export async function settingOfCall(
  { cwd: base, env, file }: ServerSetting,
  directory = '.',
): Promise<{ cwd: string; env: Environment; policy: Policy }> {
  const cwd = resolve(base, directory);
  if (!statOf(cwd)?.isDirectory()) throw new Error(`cwd: ${cwd} is not a directory.`);
  // A call must not shed the rules of the server's project by starting somewhere else.
  return { cwd, env, policy: await loadPolicy({ cwd, env, file, otherDirectory: base }) };
}
