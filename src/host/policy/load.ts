import { lstatSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { withHost } from '../../policy/compile.ts';
import type { PolicyFile } from '../../policy/formats/read-layer.ts';
import { combine, type Layer } from '../../policy/layers.ts';
import type { Policy } from '../../policy/policy.ts';
import { directoriesFrom, parentOf, resolvePath } from '../../programs/paths.ts';
import { Recent } from '../../programs/recent.ts';
import { type ControlSetting, Controls } from '../controls/controls.ts';
import { configDirectory, homeOf } from '../directories.ts';
import { attempt } from '../regular-file.ts';
import { isPresent, readText } from './read-text.ts';

export interface PolicySources extends Omit<ControlSetting, 'warnings'> {
  /** As given to `--policy`. */
  readonly file?: string;
  /** A second directory whose project files count too. */
  readonly otherDirectory?: string;
}

interface Reading {
  readonly policy: Policy;
  readonly warnings: readonly string[];
}

/** By the files' whole text, so that no edit can go unseen. */
const readings = new Recent<Promise<Reading>>(8);

/**
 * The user's configuration, the given file and the project's files, over `recommended`, with the user's controls.
 * It is for one call. Throws `PolicyError`.
 */
export async function loadPolicy(sources: PolicySources): Promise<Policy> {
  const home = homeOf(sources.env);
  const files = findPolicyFiles(sources).map((file) => ({ ...file, text: readText(file.path) }));
  const { policy, warnings } = await readings.get(JSON.stringify([home, files]), () => read(files, home));
  return withHost(policy, new Controls({ ...sources, warnings }));
}

async function read(files: readonly (PolicyFile & { readonly text: string })[], home: string): Promise<Reading> {
  const layers: Layer[] = [];
  for (const file of files) {
    const { readLayer } = await import('../../policy/formats/read-layer.ts');
    layers.push(await readLayer(file, file.text, home));
  }
  return { policy: combine(layers), warnings: layers.flatMap((layer) => layer.warnings ?? []) };
}

/** The policy files that are there, of those whose path is `stem` and an extension. */
export function existingPolicies(stem: string): string[] {
  const isDirectoryMissing = attempt(() => lstatSync(parentOf(stem), { throwIfNoEntry: false }) === undefined);
  return isDirectoryMissing ? [] : [`${stem}.toml`, `${stem}.json`].filter(isPresent);
}

export function findPolicyFiles({ cwd, env, file, otherDirectory = cwd }: PolicySources): PolicyFile[] {
  const withRole = (role: PolicyFile['role'], paths: string[]): PolicyFile[] => paths.map((path) => ({ path, role }));
  // Every directory above counts: a nested repository must not shed its parent's rules.
  const directories = new Set([cwd, otherDirectory].flatMap((start) => directoriesFrom(resolve(start))));
  const projectStems = [...directories].map((directory) => resolvePath(directory, '.guard/project'));
  return [
    ...withRole('user', existingPolicies(join(configDirectory(env), 'config'))),
    ...withRole('given', file === undefined ? [] : [resolve(file)]),
    ...withRole('project', projectStems.flatMap(existingPolicies)),
  ];
}
