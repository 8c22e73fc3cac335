import type { Call } from '../../call.ts';
import type { FileAccess } from '../../spec.ts';
import { concat, dropLeading, isKnown, leadingText, unknownWord, type Word } from '../../word.ts';
import type { GitProcess } from './process.ts';

export function operandsBeforeSeparator({ operands, operandsBeforeSeparator: count }: Call): Word[] {
  return operands.slice(0, count);
}

export function operandsAfterSeparator({ operands, operandsBeforeSeparator: count }: Call): Word[] {
  return operands.slice(count ?? operands.length);
}

/** Records a change to the files that git selects under the pathspecs, and those of `--pathspec-from-file`. */
export function changesPaths(git: GitProcess, access: FileAccess, pathspecs: readonly Word[]): void {
  // Git dies on an empty pathspec.
  if (pathspecs.includes('')) return;
  const paths = pathspecs.flatMap((pathspec) => pathOf(git, pathspec) ?? []);
  // Exclusions alone select all the rest.
  if (paths.length === 0 && pathspecs.length > 0) paths.push('.');
  if (git.call.has('--pathspec-from-file')) paths.push(unknownWord('input'));
  for (const path of paths) git.conduct.uses(access, path, { recursive: true, selective: true });
}

/** Records a look at files named by pathspec or as `revision:path`. A revision is taken for a file that is not there. */
export function readsPaths(git: GitProcess, access: 'read' | 'list', words: readonly Word[]): void {
  for (const word of words) {
    if (isHash(word)) continue;
    const revision = /^(?:[^:/][^:]*|:\d)?:(?![(!^/])/.exec(leadingText(word))?.[0];
    const path = revision === undefined ? pathOf(git, word) : dropLeading(word, revision.length);
    if (path) git.conduct.uses(access, path);
  }
}

/** What `rev-parse` or `merge-base` printed, alone or in a range. */
function isHash(word: Word): boolean {
  if (isKnown(word) || word.why === 'temp') return false;
  return word.pieces.every((piece) => (typeof piece === 'string' ? !piece.includes(':') : piece.fits === 'name'));
}

/** The path that a pathspec stands for, without its magic (gitglossary(7)); nothing for an exclusion. */
function pathOf(git: GitProcess, pathspec: Word): Word | undefined {
  const magic = /^:(?:\([^)]*\)|[/!^]*:?)/.exec(leadingText(pathspec))?.[0] ?? '';
  if (/^:\/*[!^]|[(,]exclude[,)]/.test(magic)) return undefined;
  const rest = dropLeading(pathspec, magic.length);
  // Git's `*` crosses directories, so on its own it is the whole directory.
  const path = isKnown(rest) ? rest.replace(/(^|\/)\*+(\/\*+)*$/, '$1') || '.' : rest;
  const base = /^:\/|[(,]top[,)]/.test(magic) ? git.repository?.top : undefined;
  const tree = base ?? git.globals.value('--work-tree');
  return tree === undefined || leadingText(path).startsWith('/') ? path : concat(tree, '/', path);
}
