import { isKnown, type Word } from '../../programs/word.ts';
import type { Shell } from '../shell.ts';
import { readScalar } from '../state/read-variable.ts';
import { SOME_TEXT } from '../state/special-variables.ts';
import type { Position } from './expand.ts';
import type { Segment } from './segments.ts';
import { pushUnquoted } from './unquoted.ts';

const LEADING_TILDE = /^~([\w.+-]*)(?=[/:]|$)/g;
const TILDE_PREFIXES: Partial<Record<Position, RegExp>> = {
  assignment: /(?<=^|(?<!\\):)~([\w.+-]*)(?=[/:]|$)/g,
  'name=value': /(?<=(?<!\\):|^\w{1,256}\+?=)~([\w.+-]*)(?=[/:]|$)/g,
};

interface LiteralPlace {
  readonly position: Position;
  readonly isFirst: boolean;
  readonly isLast: boolean;
}

/** Unquoted text, with the tildes expanded that stand where Bash takes them. */
export function expandTildes(
  shell: Shell,
  raw: string,
  { position, isFirst, isLast }: LiteralPlace,
  segments: Segment[],
): void {
  const prefix = TILDE_PREFIXES[position] ?? LEADING_TILDE;
  let done = 0;
  for (const { 0: text, 1: user = '', index } of raw.matchAll(prefix)) {
    if ((index === 0 && !isFirst) || (index + text.length === raw.length && !isLast)) continue;
    pushUnquoted(shell, raw.slice(done, index), position, segments);
    segments.push({ value: expandTilde(shell, user), mode: 'quoted' });
    done = index + text.length;
  }
  pushUnquoted(shell, raw.slice(done), position, segments);
}

/** The directory for `~`, `~+`, `~-` or `~user`. */
function expandTilde(shell: Shell, user: string): Word {
  const variable = user === '' ? 'HOME' : user === '+' ? 'PWD' : user === '-' ? 'OLDPWD' : undefined;
  if (variable) return (shell.isDash && user !== '' ? `~${user}` : readScalar(shell, variable)) ?? SOME_TEXT;
  const accounts = shell.fs?.readFile('/etc/passwd')?.split('\n');
  const home = accounts?.find((line) => line.startsWith(`${user}:`))?.split(':')[5];
  if (home !== undefined) return home;
  // An account that is not in the file may still come from a directory service.
  const isOwnName = shell.birth.inherited('USER').some((name) => isKnown(name) && name === user);
  return shell.pick([`~${user}`, (isOwnName && readScalar(shell, 'HOME')) || SOME_TEXT]);
}
