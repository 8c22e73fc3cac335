import type { Credentials } from '../supervisor/confinement.ts';
import { printable } from './terminal-text.ts';

export interface Account extends Credentials {
  readonly name: string;
  readonly home: string;
  readonly shell: string;
}

/** By name or number, through the system's own lookup, so that directory services count too. */
export async function findAccount(user: string): Promise<Account> {
  const { spawnSync } = await import('node:child_process');
  const ask = (program: string, ...args: readonly string[]): string => {
    const env = { PATH: '/usr/bin:/bin:/run/current-system/sw/bin' };
    const { status, stdout, error } = spawnSync(program, args, { env, encoding: 'utf8' });
    if (error) throw new Error(`cannot look up a user with ${program}: ${error.message}`);
    if (status !== 0) throw new Error(`there is no user '${printable(user)}', so nothing was run`);
    return stdout.trim();
  };
  const [name = '', , uid, gid, , home = '/', shell] = ask('getent', 'passwd', '--', user).split(':');
  const groups = ask('id', '-G', '--', name).split(' ').map(Number);
  return { name, uid: Number(uid), gid: Number(gid), groups, home, shell: shell || '/bin/sh' };
}
