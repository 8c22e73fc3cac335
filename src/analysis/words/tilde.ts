import { isKnown, type Word } from '../../programs/word.ts';
import type { Shell } from '../shell.ts';
import { readScalar } from '../state/read-variable.ts';
import { SOME_TEXT } from '../state/special-variables.ts';

/** The directory for `~`, `~+`, `~-` or `~user`. */
export function expandTilde(shell: Shell, user: string): Word {
  const variable = user === '' ? 'HOME' : user === '+' ? 'PWD' : user === '-' ? 'OLDPWD' : undefined;
  if (variable) return (shell.isDash && user !== '' ? `~${user}` : readScalar(shell, variable)) ?? SOME_TEXT;
  const accounts = shell.fs?.readFile('/etc/passwd')?.split('\n');
  const home = accounts?.find((line) => line.startsWith(`${user}:`))?.split(':')[5];
  if (home !== undefined) return home;
  // An account that is not in the file may still come from a directory service.
  const isOwnName = shell.birth.inherited('USER').some((name) => isKnown(name) && name === user);
  return shell.pick([`~${user}`, (isOwnName && readScalar(shell, 'HOME')) || SOME_TEXT]);
}
