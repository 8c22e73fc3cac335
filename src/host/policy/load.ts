import { existsSync, lstatSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import type { Environment } from '../../analysis/types.ts';
import { PolicyError } from '../../policy/formats/policy-error.ts';
import type { PolicyFile } from '../../policy/formats/read-layer.ts';
import { combine, type Layer } from '../../policy/layers.ts';
import type { Policy } from '../../policy/policy.ts';
import { configDirectory, homeOf } from '../directories.ts';
import { readText } from './read-text.ts';

export interface PolicySources {
  readonly cwd: string;
  readonly env: Environment;
  /** As given to `--policy`. */
  readonly file?: string;
}

/** The user's configuration, the given file and the project's files, over `recommended`. Throws `PolicyError`. */
export async function loadPolicy(sources: PolicySources): Promise<Policy> {
  const layers: Layer[] = [];
  for (const file of findPolicyFiles(sources)) {
    const { readLayer } = await import('../../policy/formats/read-layer.ts');
    layers.push(await readLayer(file, readText(file.path), homeOf(sources.env)));
  }
  return combine(layers);
}

function findPolicyFiles({ cwd, env, file }: PolicySources): PolicyFile[] {
  const files: PolicyFile[] = existing(configDirectory(env), 'config').map((path) => ({ path, role: 'user' }));
  if (file !== undefined) files.push({ path: resolve(file), role: 'given' });
  // Every directory above counts: a nested repository must not shed its parent's rules.
  for (let directory = resolve(cwd); ; directory = dirname(directory)) {
    for (const path of existing(join(directory, '.guard'), 'project')) files.push({ path, role: 'project' });
    if (directory === '/') return files;
  }
}

/** A dangling link counts, and so fails to load: its rules were meant to hold. */
function existing(directory: string, name: string): string[] {
  return [`${name}.toml`, `${name}.json`]
    .map((file) => join(directory, file))
    .filter((path) => {
      try {
        return lstatSync(path, { throwIfNoEntry: false }) !== undefined;
      } catch (error) {
        const { code, message } = error as NodeJS.ErrnoException;
        // A home that cannot be entered, as after `su`, is not this user's and holds no rules of theirs.
        if (code === 'ENOTDIR' || (code === 'EACCES' && !existsSync(directory))) return false;
        throw new PolicyError(path, undefined, `cannot be read: ${message}`);
      }
    });
}
