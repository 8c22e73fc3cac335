import { escapeGlob } from '../../programs/glob-syntax.ts';
import {
  ANY_TEXT,
  crossesArguments,
  isKnown,
  joinWords,
  type Piece,
  type UnknownWord,
  type Word,
} from '../../programs/word.ts';
import { anyOf } from '../state/word-summary.ts';

/** A stretch of a word after expansion, before splitting and quote removal. */
export type Segment =
  /** `literal` text is a pattern but is not split; `split` text is both. */
  | { readonly value: Word; readonly mode: 'quoted' | 'literal' | 'split' }
  /** The boundary between two elements of `$@`. */
  | { readonly value: Word; readonly mode: 'break' };

/** The segments as one string, as on the right of an assignment. */
export function segmentsToText(segments: readonly Segment[]): Word {
  const only = segments.length === 1 ? segments[0] : undefined;
  return only
    ? asOneWord(only.value)
    : joinWords(
        segments.map(({ value }) => asOneWord(value)),
        '',
      );
}

/** The segments as a pattern in which only unquoted characters are special; `undefined` when not known. */
export function segmentsToPattern(segments: readonly Segment[]): string | undefined {
  let pattern = '';
  for (const { value, mode } of segments) {
    if (!isKnown(value)) return undefined;
    pattern += mode === 'quoted' ? escapeGlob(value) : value;
  }
  return pattern;
}

/** The text of all the arguments that a word may become, joined. */
export function asOneWord(word: Word): Word {
  if (isKnown(word) || !word.splits) return word;
  if (!crossesArguments(word) || word.why === 'glob') return anyOf([word]);
  return {
    ...word,
    splits: false,
    pieces: word.pieces.map((piece): Piece => (typeof piece === 'string' ? piece : ANY_TEXT)),
  };
}

/** Any one of the arguments that a word may become. */
export function asElement(word: UnknownWord): Word {
  return crossesArguments(word) ? anyOf([word]) : { ...word, splits: false };
}

/** False only when the word surely has a character. */
export function mayBeEmpty(word: Word): boolean {
  if (isKnown(word)) return word === '';
  return word.pieces.every((piece) => typeof piece !== 'string' && (piece.fits === 'text' || piece.fits === 'words'));
}
