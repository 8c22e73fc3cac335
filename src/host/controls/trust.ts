import { realpathSync } from 'node:fs';
import { join } from 'node:path';
import type { Environment } from '../../analysis/types.ts';
import { isWithin } from '../../programs/paths.ts';
import type { Manifest } from '../custom-guards/manifest.ts';
import { configDirectory, homeOf } from '../directories.ts';
import { attempt, statOf } from '../regular-file.ts';
import { isListOf, isText, StoredFile } from '../store/stored-file.ts';
import { Declined } from './declined.ts';

/** Names a custom guard. */
export interface GuardAddress {
  readonly name: string;
  /** The real path of its project; missing for one of the user's own. */
  readonly root?: string;
}

/** A custom guard as a person enabled it. It has all that the manifest said, so that no call need parse that. */
export interface Activation extends GuardAddress, Manifest {
  readonly level: 'ask' | 'deny';
  readonly hash: string;
  /** That person's `PATH`, so that no command can choose the guard's interpreter. */
  readonly searchPath: string;
}

/** One file, so that a root and its guards are revoked in one step. */
export interface Trust {
  readonly roots: readonly string[];
  readonly guards: readonly Activation[];
}

const NO_TRUST: Trust = { roots: [], guards: [] };

export const trustFile = new StoredFile<Trust>(
  'trust.json',
  ({ roots, guards }) => isListOf(roots, isText) && isListOf(guards, isActivation),
);

export function readTrust(env: Environment): Trust {
  return trustFile.read(env) ?? NO_TRUST;
}

/** Returns the root's real path. */
export async function trustRoot(env: Environment, directory: string): Promise<string> {
  const root = projectRootAt(env, directory);
  await trustFile.update(env, (trust = NO_TRUST) => ({ ...trust, roots: [...new Set([...trust.roots, root])].sort() }));
  return root;
}

/** Returns the names of the guards that went with it. The directory need not exist any more. */
export async function untrustRoot(env: Environment, directory: string): Promise<string[]> {
  let revoked: string[] = [];
  await trustFile.update(env, ({ roots, guards } = NO_TRUST) => {
    const root = roots.includes(directory) ? directory : realPathOf(directory);
    if (!roots.includes(root)) throw new Declined(`${directory} is not a trusted root`);
    revoked = guards.filter((guard) => guard.root === root).map(({ name }) => name);
    return { roots: roots.filter((each) => each !== root), guards: guards.filter((guard) => guard.root !== root) };
  });
  return revoked;
}

/** The real path of a directory that may be a project. */
export function projectRootAt(env: Environment, directory: string): string {
  const root = realPathOf(directory);
  if (!statOf(root)?.isDirectory()) throw new Declined(`${directory} is not a directory`);
  if (isWithin(realPathOf(homeOf(env)), root)) {
    throw new Declined(`${directory} is or holds your home directory, which cannot be a project`);
  }
  return root;
}

/** Where the user's or a project's custom guards are, each in a directory of its name. */
export function guardsDirectory(env: Environment, root: string | undefined): string {
  return join(root === undefined ? configDirectory(env) : join(root, '.guard'), 'guards');
}

export function bundleDirectory(env: Environment, { name, root }: GuardAddress): string {
  return join(guardsDirectory(env, root), name);
}

export function isSameGuard(a: GuardAddress, b: GuardAddress): boolean {
  return a.name === b.name && a.root === b.root;
}

export function realPathOf(path: string): string {
  return attempt(() => realpathSync.native(path)) ?? path;
}

function isActivation(guard: Partial<Activation>): boolean {
  return (
    [guard.name, guard.root ?? '', guard.hash, guard.run, guard.searchPath].every(isText) &&
    (guard.level === 'ask' || guard.level === 'deny') &&
    Number.isInteger(guard.timeoutMs) &&
    isListOf(guard.programs, isText)
  );
}
