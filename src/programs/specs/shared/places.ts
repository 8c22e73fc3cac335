import type { Conduct } from '../../conduct.ts';
import { normalizePath, resolveWord } from '../../paths.ts';
import type { Surroundings } from '../../spec.ts';
import { concat, isKnown, trailingText, type Word } from '../../word.ts';

/** Where the program works, once it has moved as its options tell it to. */
export function workingDirectory({ directory }: Conduct, { cwd }: Surroundings): Word {
  return directory === undefined && isKnown(cwd) ? normalizePath(cwd) : resolveWord(cwd, directory ?? '.');
}

export function isDirectory(path: Word, { cwd, fs }: Surroundings): boolean {
  const resolved = resolveWord(cwd, path);
  return isKnown(resolved) && resolved.startsWith('/') && fs?.stat(resolved)?.kind === 'directory';
}

/** The path of `name` in a directory, spelled as a program would spell it. With no directory it is the name alone. */
export function inDirectory(directory: Word | undefined, name: Word): Word {
  return directory === undefined ? name : concat(directory, trailingText(directory).endsWith('/') ? '' : '/', name);
}
