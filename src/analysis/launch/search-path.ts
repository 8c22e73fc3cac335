import { Recent } from '../../programs/recent.ts';
import { type Gap, isKnown, joinWords, type Piece, type UnknownWord, type Word } from '../../programs/word.ts';
import type { Shell } from '../shell.ts';
import { absolutePath } from '../state/directory.ts';
import { readScalar } from '../state/read-variable.ts';
import { DEFAULT_PATH, SOME_TEXT } from '../state/special-variables.ts';

const CALLERS_DIRECTORIES: Gap = { fits: 'text' };

/** The caller's `PATH` when it was not given. It is searched as if it were the usual one. */
export const CALLERS_PATH: UnknownWord = { why: 'variable', pieces: [CALLERS_DIRECTORIES], splits: false, from: [] };

export interface SearchPath {
  /** Absolute where the directory is known, in order. */
  readonly directories: readonly Word[];
  /** The entries as written. */
  readonly entries: readonly Word[];
  /** It is exactly what will be searched. */
  readonly isExact: boolean;
}

const USUAL = DEFAULT_PATH.split(':');
/** By their text, those that mean the same in any directory. */
const absolutePaths = new Recent<SearchPath>(16);

export function searchPathOf(shell: Shell, usesDefault = false): SearchPath {
  const path = usesDefault ? undefined : readScalar(shell, 'PATH');
  if (path === undefined || path === SOME_TEXT) return { directories: USUAL, entries: USUAL, isExact: false };
  const cached = isKnown(path) ? absolutePaths.peek(path) : undefined;
  if (cached) return cached;
  const entries = splitPath(path);
  const directories = entries.map((entry) => absolutePath(shell, entry || '.'));
  const result = {
    directories,
    entries,
    isExact: isKnown(path) && directories.every((directory) => isKnown(directory) && directory.startsWith('/')),
  };
  if (isKnown(path) && entries.every((entry) => isKnown(entry) && entry.startsWith('/')))
    absolutePaths.set(path, result);
  return result;
}

function splitPath(path: Word): Word[] {
  if (isKnown(path)) return path.split(':');
  const entries: Piece[][] = [[]];
  for (const piece of path.pieces) {
    const [first, ...others] =
      piece === CALLERS_DIRECTORIES ? USUAL : typeof piece === 'string' ? piece.split(':') : [piece];
    entries.at(-1)?.push(first ?? '');
    for (const other of others) entries.push([other]);
  }
  return entries.map((pieces) =>
    joinWords(
      pieces.map((piece) => (typeof piece === 'string' ? piece : { ...path, pieces: [piece] })),
      '',
    ),
  );
}
