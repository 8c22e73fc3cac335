import { readFileSync } from 'node:fs';
import type { Environment } from '../analysis/types.ts';
import { homeOf } from '../host/directories.ts';
import { attempt, statOf } from '../host/regular-file.ts';
import { type RuntimeName, userDirectory } from '../programs/runtimes.ts';
import type { Site } from './adapter.ts';
import { valueAt } from './fields.ts';

export function siteOf(runtime: RuntimeName, project: string, env: Environment): Site {
  const home = homeOf(env);
  return { env, home, user: userDirectory(runtime, home, env), project };
}

/** A value from the first of some plain JSON files that has it; `null` when one that could have it is unreadable. */
export function settingIn(files: readonly string[], ...keys: readonly string[]): unknown {
  for (const file of files.filter((path) => statOf(path)?.isFile())) {
    const settings: unknown = attempt(() => JSON.parse(new TextDecoder().decode(readFileSync(file))));
    const value = settings === undefined ? null : valueAt(settings, ...keys);
    if (value !== undefined) return value;
  }
  return undefined;
}
