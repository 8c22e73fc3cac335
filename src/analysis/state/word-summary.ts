import { groupBy } from '../../programs/groups.ts';
import {
  ANY_NUMBER,
  concat,
  isKnown,
  leadingText,
  mergeSources,
  type Piece,
  sourcesOf,
  type UnknownWord,
  unknownWord,
  type Word,
} from '../../programs/word.ts';
import type { Detail, Slot } from './state.ts';

export function wordSlot(): Slot<Word> {
  return { realm: 'shell', same: sameWord, covers: coversWord, summarize: summarizeWords };
}

export function sameWord(left: Word | undefined, right: Word | undefined): boolean {
  if (left === right) return true;
  if (typeof left !== 'object' || typeof right !== 'object' || left.splits !== right.splits) return false;
  const samePieces =
    left.pieces.length === right.pieces.length && left.pieces.every((piece, at) => samePiece(piece, right.pieces[at]));
  return samePieces && left.from.length === right.from.length && hasSourcesOf(left, right);
}

function samePiece(left: Piece, right: Piece | undefined): boolean {
  if (typeof left !== 'object' || typeof right !== 'object') return left === right;
  return left.fits === 'glob' && right.fits === 'glob' ? left.glob === right.glob : left.fits === right.fits;
}

export function hasSourcesOf(general: UnknownWord, specific: Word): boolean {
  return sourcesOf(specific).every((id) => general.from.includes(id));
}

export function isNumber(word: Word): boolean {
  if (isKnown(word)) return /^-?\d+$/.test(word);
  const [first, second] = word.pieces;
  return second === undefined && typeof first === 'object' && first.fits === 'number';
}

/** Recognises only the forms that `summarizeWords` makes: a number, or known text and then anything. */
export function coversWord(general: Word, specific: Word): boolean {
  if (isKnown(general) || !hasSourcesOf(general, specific)) return general === specific;
  if (isNumber(general)) return isNumber(specific);
  const lead = leadingText(general);
  const last = general.pieces.at(-1);
  const endsFreely = general.pieces.length === (lead ? 2 : 1) && typeof last === 'object' && last.fits === 'text';
  return endsFreely ? leadingText(specific).startsWith(lead) : sameWord(general, specific);
}

export function summarizeWords(words: readonly Word[], detail: Detail): readonly Word[] {
  if (detail === 'none') return [anyOf(words)];
  const numbers = words.filter(isNumber);
  const counter = numbers.length > 0 ? [unknownWord('arithmetic', allSources(numbers), ANY_NUMBER)] : [];
  const others = words.filter((word) => !isNumber(word));
  if (detail === 'counters') return [...counter, ...others];
  // Command lines built up piece by piece keep their program.
  const byFirstWord = groupBy(others, (word) => /^\S{1,200} /.exec(leadingText(word))?.[0]);
  return [...counter, ...[...byFirstWord.values()].map(commonShape)];
}

/** One word that covers all of these. */
export function commonShape(words: readonly Word[]): Word {
  const first = words[0] ?? '';
  if (words.every((word) => sameWord(word, first))) return first;
  if (words.every(isNumber)) return unknownWord('arithmetic', allSources(words), ANY_NUMBER);
  let shared = leadingText(first).slice(0, 1024);
  for (const word of words) while (!leadingText(word).startsWith(shared)) shared = shared.slice(0, -1);
  return concat(shared.replace(/[\ud800-\udbff]$/, ''), anyOf(words));
}

/** A word of which nothing is known but that it was made from these. */
export function anyOf(words: readonly (Word | undefined)[]): UnknownWord {
  const unknown = words.find((word) => typeof word === 'object');
  return unknownWord(
    unknown && unknown.why !== 'glob' && unknown.why !== 'temp' ? unknown.why : 'variable',
    allSources(words),
  );
}

export function allSources(words: readonly (Word | undefined)[]): readonly number[] {
  let sources: readonly number[] = [];
  for (const word of words) if (typeof word === 'object') sources = mergeSources(sources, word.from);
  return sources;
}
