import { isKnown, nameSoughtFor, sourcesOf, type UnknownWord, unknownWords, type Word } from '../../word.ts';

/**
 * A list of paths. To the shell it is any text, since the list may be empty; `xargs` can also see what each
 * entry looks like.
 */
interface PathList {
  readonly fits: 'text';
  readonly entry: UnknownWord;
  readonly terminator: string;
}

export function listOfPaths(entry: UnknownWord, terminator: string): Word {
  const list: PathList = { fits: 'text', entry, terminator };
  return { why: 'substitution', pieces: [list], splits: false, from: [] };
}

/** What each entry looks like, if the input is nothing but such a list. */
export function entryOf(input: Word | undefined, terminator: string): UnknownWord | undefined {
  if (input === undefined || isKnown(input) || input.pieces.length !== 1) return undefined;
  const list = input.pieces[0] as Partial<PathList>;
  return list.entry && list.terminator === terminator ? { ...list.entry, from: input.from } : undefined;
}

/** The input split at blanks, which may cut a path anywhere. */
export function wordsOf(input: Word | undefined): UnknownWord {
  const words = unknownWords('input', sourcesOf(input ?? ''));
  const sought = nameSoughtFor(entryOf(input, '\n') ?? '');
  return sought === undefined ? words : { ...words, pieces: [{ fits: 'words', sought }] };
}
