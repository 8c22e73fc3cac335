import { homedir } from 'node:os';
import type { Environment } from '../analysis/types.ts';
import { ownDirectory } from '../programs/own-directories.ts';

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
