import type { FileSystem } from '../../programs/file-system.ts';
import { directoryName, normalizePath, resolveWord } from '../../programs/paths.ts';
import { isKnown, leadingText, type Word } from '../../programs/word.ts';
import { knownLength, type Names, splitPath } from './components.ts';

/** Stand-ins for a home and a starting directory whose paths are not known. No real name has a NUL. */
const SOME_HOME = '/home/\0';
const SOME_DIRECTORY = '/\0'.repeat(16);

/** Links are looked for among this many leading names, which bounds the work on an absurd path. */
const MAX_DEPTH = 64;

/** A normalized path as named and, if that differs, as it really is. */
export function spellingsOf(path: Word, followLast: boolean, fs: FileSystem | undefined): Names[] {
  const absolute = anchor(path);
  const names = splitPath(absolute);
  if (!fs) return [names];
  const known = knownLength(names);
  let count = Math.min(known < names.length || followLast ? known : known - 1, MAX_DEPTH);
  let named = isKnown(absolute) && count === known ? absolute : `/${names.slice(0, count).join('/')}`;
  // What does not exist yet will be made below the nearest directory that does.
  for (; count > 0; count--, named = directoryName(named)) {
    const real = named.includes('\0') ? named : fs.realPath(named);
    if (real !== undefined) return real === named ? [names] : [names, [...splitPath(real), ...names.slice(count)]];
  }
  return [names];
}

/** Makes a path absolute, unless it starts with an unknown value. */
function anchor(path: Word): Word {
  const lead = leadingText(path);
  // Without an environment the analysis leaves `~` as it is, and may have put the directory before it.
  const home = lead.includes('~') && /(?:^|\/)~(?=\/|$)/.exec(lead);
  if (home) {
    const rest = SOME_HOME + lead.slice(home.index + home[0].length);
    return isKnown(path) ? normalizePath(rest) : { ...path, pieces: [rest, ...path.pieces.slice(1)] };
  }
  return lead.startsWith('/') ? path : resolveWord(SOME_DIRECTORY, path);
}
