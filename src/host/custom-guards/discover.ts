import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import type { Environment } from '../../analysis/types.ts';
import { GUARDS } from '../../policy/guards/index.ts';
import type { GuardLevel } from '../../policy/policy.ts';
import { directoriesFrom } from '../../programs/paths.ts';
import {
  bundleDirectory,
  type GuardAddress,
  guardsDirectory,
  isSameGuard,
  readTrust,
  realPathOf,
  type Trust,
} from '../controls/trust.ts';
import { attempt, statOf } from '../regular-file.ts';
import { readBundle } from './bundle.ts';
import { type Manifest, readManifest } from './manifest.ts';

const RESERVED_NAME = /^(self-protection.*|default|unpredicted)$/;

export interface CustomGuardStatus extends GuardAddress {
  readonly directory: string;
  /** `changed` is enabled, but asks about all its programs. `untrusted` and `invalid` cannot be enabled as they are. */
  readonly state: 'enabled' | 'changed' | 'inert' | 'untrusted' | 'invalid';
  readonly level: GuardLevel;
  /** Of the files as they are now. */
  readonly hash?: string;
  readonly manifest?: Manifest;
  /** Why it has no manifest. */
  readonly problem?: string;
}

/** The user's guards, those of the projects around `cwd`, and all that are enabled. None is run. */
export function listCustomGuards(env: Environment, cwd: string): Promise<CustomGuardStatus[]> {
  const trust = readTrust(env);
  const found = [undefined, ...directoriesFrom(realPathOf(cwd))].flatMap((root) => {
    const directory = guardsDirectory(env, root);
    const names = attempt(() => readdirSync(directory).sort()) ?? [];
    return names.filter((name) => statOf(join(directory, name))?.isDirectory()).map((name) => ({ name, root }));
  });
  const elsewhere = trust.guards.filter((guard) => !found.some((each) => isSameGuard(each, guard)));
  return Promise.all([...found, ...elsewhere].map((address) => inspectGuard(env, address, trust)));
}

export async function inspectGuard(
  env: Environment,
  { name, root }: GuardAddress,
  trust: Trust,
): Promise<CustomGuardStatus> {
  const activation = trust.guards.find((guard) => isSameGuard(guard, { name, root }));
  const directory = bundleDirectory(env, { name, root });
  const common = { name, root, directory, level: activation?.level ?? 'off' } as const;
  try {
    const problem = problemWithName(name);
    if (problem) throw new Error(problem);
    const bundle = readBundle(directory);
    const contents = { ...common, hash: bundle.hash, manifest: await readManifest(bundle) };
    if (activation) return { ...contents, state: activation.hash === bundle.hash ? 'enabled' : 'changed' };
    return { ...contents, state: root === undefined || trust.roots.includes(root) ? 'inert' : 'untrusted' };
  } catch (error) {
    return { ...common, state: activation ? 'changed' : 'invalid', problem: (error as Error).message };
  }
}

export function problemWithName(name: string): string | undefined {
  if (RESERVED_NAME.test(name) || GUARDS.some(({ id }) => id === name)) return `the name '${name}' is guard's own`;
  if (/^[a-z0-9][a-z0-9_-]{0,63}$/.test(name)) return undefined;
  return `'${name}' is not a name of up to 64 small letters, digits, dashes and underscores`;
}
