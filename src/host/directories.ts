import { mkdirSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname } from 'node:path';
import type { Environment } from '../analysis/types.ts';
import { ownDirectory } from '../programs/own-directories.ts';
import { statOf } from './regular-file.ts';

export function homeOf(env: Environment): string {
  return env.HOME || homedir();
}

/** Holds `config.toml` and the user's custom guards. */
export function configDirectory(env: Environment): string {
  return ownDirectory('config', homeOf(env), env.XDG_CONFIG_HOME);
}

/** Holds all that only guard itself writes. */
export function stateDirectory(env: Environment): string {
  return ownDirectory('state', homeOf(env), env.XDG_STATE_HOME);
}

/** False under `sudo -E`, where the home is somebody else's, and files made there by root would shut them out. */
export function makeOwnDirectory(path: string): boolean {
  let nearest = path;
  while (!statOf(nearest) && nearest !== dirname(nearest)) nearest = dirname(nearest);
  if (process.geteuid?.() === 0 && statOf(nearest)?.uid !== 0) return false;
  mkdirSync(path, { recursive: true, mode: 0o700 });
  return true;
}
