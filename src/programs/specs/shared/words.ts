import { dropLeading, isKnown, leadingText, type UnknownWord, unknownWords, type Word } from '../../word.ts';

/** Whatever arguments a program sees fit to give another. */
export const OWN_ARGUMENTS: readonly Word[] = [unknownWords('program')];

/** The rest of a word whose known start fits an anchored pattern. */
export function afterPrefix(word: Word, prefix: RegExp): Word | undefined {
  const found = prefix.exec(leadingText(word));
  return found ? dropLeading(word, found[0].length) : undefined;
}

export function withoutLastPiece(word: UnknownWord): UnknownWord {
  return { ...word, pieces: word.pieces.slice(0, -1) };
}

export function maySplit(word: Word | undefined): boolean {
  return word !== undefined && !isKnown(word) && word.splits;
}

/** Splits a git alias, `TAR_OPTIONS` or the like into words: quotes and backslashes count, and nothing is expanded. */
export function splitQuoted(text: string): string[] {
  const words = text.match(/(?:[^\s'"\\]|\\[\s\S]|'[^']*'|"(?:[^"\\]|\\[\s\S])*")+/g) ?? [];
  return words.map((word) =>
    word.replace(
      /\\([\s\S])|'([^']*)'|"((?:[^"\\]|\\[\s\S])*)"/g,
      (_, escaped?: string, single?: string, double = '') => escaped ?? single ?? double.replace(/\\([\s\S])/g, '$1'),
    ),
  );
}
