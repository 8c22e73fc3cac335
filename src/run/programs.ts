import { accessSync, constants } from 'node:fs';
import { resolve } from 'node:path';
import type { Environment } from '../analysis/types.ts';
import { attempt, statOf } from '../host/regular-file.ts';
import { SYSTEM_DIRECTORIES } from '../programs/paths.ts';
import type { Program } from '../supervisor/launcher.ts';

const NIXOS_PROGRAMS = '/run/current-system/sw/bin';
/** execve(2): `MAX_ARG_STRLEN`, less the NUL. */
const MAX_SOURCE_BYTES = 128 * 1024 - 1;

export function bashOn(source: Buffer, env: Environment): Program {
  if (source.length > MAX_SOURCE_BYTES) {
    throw new Error(
      `the command has ${source.length} bytes, and Linux passes at most ${MAX_SOURCE_BYTES} to bash -c; put it in a file`,
    );
  }
  // With a socket for its input, as Node gives its children, Bash takes itself for a remote shell and reads ~/.bashrc.
  const options = ['bash', '--norc', '-c', '--'].map((word) => Buffer.from(word));
  return { path: findBash(env), argv: [...options, source] };
}

/** The system's Bash, since whatever is found here runs unjudged. */
export function findBash(env: Environment): Buffer {
  const onPath = (env.PATH ?? '').split(':').filter((directory) => directory.startsWith('/'));
  const path = [...SYSTEM_DIRECTORIES, NIXOS_PROGRAMS, ...onPath]
    .map((directory) => `${directory}/bash`)
    .find(isExecutable);
  if (!path) throw new Error('cannot find bash in /usr/bin, /bin or PATH; install it');
  return Buffer.from(path);
}

/** The program of an argument vector, found as execvp(3) finds it. */
export function programOf(argv: readonly Buffer[], cwd: string, env: Environment): Program | undefined {
  const [name] = argv;
  if (!name?.length) return undefined;
  if (name.includes('/')) return { path: name, argv };
  const directories = env.PATH?.split(':') ?? [...SYSTEM_DIRECTORIES, NIXOS_PROGRAMS];
  const path = directories.map((directory) => resolve(cwd, directory, name.toString())).find(isExecutable);
  return path === undefined ? undefined : { path: Buffer.from(path), argv };
}

function isExecutable(path: string): boolean {
  return statOf(path)?.isFile() === true && attempt(() => accessSync(path, constants.X_OK) ?? true) === true;
}
