import { normalizePath, resolveWord } from '../../programs/paths.ts';
import { isKnown, leadingText, type Word } from '../../programs/word.ts';
import type { Shell } from '../shell.ts';
import type { Slot } from './state.ts';
import { wordSlot } from './word-summary.ts';

export const DIRECTORY: Slot<Word> = wordSlot();

export function currentDirectory(shell: Shell): Word {
  return shell.get(DIRECTORY) ?? shell.birth.cwd;
}

export function absolutePath(shell: Shell, path: Word, directory: Word = currentDirectory(shell)): Word {
  // Where the home is not known, `~` stands in for it.
  const homeIsSymbolic = shell.site.remote || shell.session.options.env?.HOME === '~';
  if (homeIsSymbolic && /^~(\/|$)/.test(leadingText(path))) return isKnown(path) ? normalizePath(path) : path;
  return resolveWord(directory, path);
}

/** The path, if the file system can be asked about it. */
export function diskPath(path: Word): string | undefined {
  return isKnown(path) && path.startsWith('/') ? path : undefined;
}
