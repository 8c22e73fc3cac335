import { concat, isKnown, leadingText, type Piece, trailingText, unknownWord, type Word } from './word.ts';

/** Where the system keeps its programs. */
export const SYSTEM_DIRECTORIES: readonly string[] = ['/usr/bin', '/usr/sbin', '/bin', '/sbin', '/usr/local/bin'];

/** Removes `.`, `..` and repeated or trailing slashes, without looking at the disk. */
export function normalizePath(path: string): string {
  if (path[0] !== '.' && !/\/\.{0,2}(?:\/|$)/.test(path)) return path;
  const absolute = path.startsWith('/');
  const kept: string[] = [];
  for (const segment of path.split('/')) {
    if (segment === '' || segment === '.') continue;
    if (segment !== '..') kept.push(segment);
    else if (kept.length > 0 && kept.at(-1) !== '..') kept.pop();
    else if (!absolute) kept.push(segment);
  }
  return absolute ? `/${kept.join('/')}` : kept.join('/') || '.';
}

export function resolvePath(directory: string, path: string): string {
  return normalizePath(path.startsWith('/') ? path : `${directory}/${path}`);
}

/** `resolvePath` for words. A path that starts with an unknown value may be absolute, so it stays as it is. */
export function resolveWord(directory: Word, path: Word): Word {
  if (isKnown(path) && (path.startsWith('/') || isKnown(directory))) return resolvePath(leadingText(directory), path);
  const first: Piece | undefined = isKnown(path) ? path : path.pieces[0];
  const anchored =
    typeof first === 'string' ? first.startsWith('/') : first?.fits === 'text' || first?.fits === 'words';
  const whole = anchored ? path : concat(directory, '/', path);
  if (isKnown(whole)) return normalizePath(whole);
  const lead = leadingText(whole);
  const cut = lead.lastIndexOf('/');
  if (cut < 0) return whole;
  const parent = normalizePath(lead.slice(0, cut + 1));
  const head = (parent === '/' ? '' : parent) + lead.slice(cut);
  return { ...whole, pieces: [head, ...whole.pieces.slice(1)] };
}

export function baseName(path: string): string {
  const trimmed = withoutFinalSlashes(path);
  return trimmed === '/' ? '/' : trimmed.slice(trimmed.lastIndexOf('/') + 1);
}

export function directoryName(path: string): string {
  const trimmed = withoutFinalSlashes(path);
  const cut = trimmed.lastIndexOf('/');
  return cut < 0 ? '.' : withoutFinalSlashes(trimmed.slice(0, cut + 1));
}

/** `directoryName` for an absolute path with no final slash, and quicker. */
export function parentOf(path: string): string {
  return path.slice(0, path.lastIndexOf('/')) || '/';
}

/** The root keeps its one. */
function withoutFinalSlashes(path: string): string {
  let end = path.length;
  while (end > 1 && path[end - 1] === '/') end--;
  return path.slice(0, end);
}

/** The last component of a path, as far as it is known. */
export function baseNameOfWord(path: Word): Word {
  if (isKnown(path)) return baseName(path);
  const tail = trailingText(path);
  return /\/[^/]/.test(tail) ? baseName(tail) : unknownWord(path.why, path.from);
}

/** True when `path` is `directory` or lies below it. Both are normalized. */
export function isWithin(path: string, directory: string): boolean {
  if (!path.startsWith(directory)) return false;
  return path.length === directory.length || directory === '/' || path[directory.length] === '/';
}

/** A normalized directory, then each one above it. */
export function directoriesFrom(directory: string, most = Infinity): string[] {
  const directories = [directory];
  for (
    let at = directoryName(directory);
    at !== directories.at(-1) && directories.length < most;
    at = directoryName(at)
  )
    directories.push(at);
  return directories;
}
