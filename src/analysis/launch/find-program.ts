import { concat, isKnown, unknownWord, type Word } from '../../programs/word.ts';
import type { Shell } from '../shell.ts';
import { absolutePath, diskPath } from '../state/directory.ts';
import { contentAt, filesMayHaveChanged } from '../state/files.ts';
import type { Slot } from '../state/state.ts';
import { wordSlot } from '../state/word-summary.ts';
import { isInSystem } from './places.ts';
import { searchPathOf } from './search-path.ts';

/** Paths given to names by `hash -p`. */
export const HASHED: Slot<Word> = wordSlot();

export interface Found {
  /** Absolute; missing when no file has the name. */
  readonly path: Word | undefined;
  readonly invokedAs: Word | undefined;
  readonly searchPath: readonly string[] | undefined;
  /** A directory that the command put on PATH, and that cannot be looked into, comes first. */
  readonly isShadowed: boolean;
}

/** The file that a command word names, as Bash finds it. */
export function findProgram(shell: Shell, word: Word, usesDefaultPath = false): Found {
  if (!isKnown(word) || word.includes('/')) return atPath(shell, word);
  const hashed = shell.get(HASHED, word);
  // `hash -r` or a new PATH drops an entry, so the search stays possible too.
  return hashed !== undefined && shell.pick([true, false])
    ? atPath(shell, hashed)
    : search(shell, word, usesDefaultPath);
}

/** What `command -v` prints for a program: its path, or nothing. */
export function printedPathOf(shell: Shell, name: string): Word | undefined {
  if (name.includes('/')) return undefined;
  const { invokedAs, searchPath } = findProgram(shell, name);
  const isSettled = searchPath !== undefined && shell.fs !== undefined && !filesMayHaveChanged(shell);
  if (isSettled) return invokedAs ?? '';
  const somewhere = concat(unknownWord('substitution'), '/', name);
  return shell.fs ? shell.pick([somewhere, invokedAs ?? '']) : somewhere;
}

function atPath(shell: Shell, invokedAs: Word): Found {
  return { path: absolutePath(shell, invokedAs), invokedAs, searchPath: undefined, isShadowed: false };
}

function search(shell: Shell, name: string, usesDefaultPath: boolean): Found {
  const { fs, session } = shell;
  const { directories, entries, isExact } = searchPathOf(shell, usesDefaultPath);
  const searchPath = isExact ? (directories as readonly string[]) : undefined;
  const isChanged = session.assignedNames.has('PATH');
  const count = fs || isChanged || session.writtenFiles.size > 0 ? directories.length : 0;
  let isShadowed = false;
  for (let at = 0; at < count; at++) {
    const directory = directories[at] as Word;
    const path = inDirectory(directory === '/' ? '' : directory, name);
    const kind = contentAt(shell, path)?.kind;
    const known = diskPath(path);
    const stat = kind === undefined && known !== undefined ? fs?.stat(known) : undefined;
    if (kind === 'file' || (stat?.kind === 'file' && stat.executable)) {
      return { path, invokedAs: inDirectory(entries[at] || '.', name), searchPath, isShadowed };
    }
    if (fs && !isChanged) continue;
    const isSystem = known !== undefined && isInSystem(known);
    if (isSystem && !fs) break;
    isShadowed ||= isChanged && !isSystem && (!fs || known === undefined);
  }
  return { path: undefined, invokedAs: undefined, searchPath, isShadowed };
}

function inDirectory(directory: Word, name: string): Word {
  return isKnown(directory) ? `${directory}/${name}` : concat(directory, '/', name);
}
