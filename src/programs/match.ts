import { globEnds, literalEnds, type Offsets, runEnds, unite } from './glob.ts';
import { parseGlob, unescapeGlob } from './glob-syntax.ts';
import { crossesArguments, isKnown, type Piece, type UnknownWord, type Word } from './word.ts';

/** Could this word be that one argument? */
export function fitsWord(word: Word, text: string): boolean {
  if (isKnown(word)) return word === text;
  const [first, second] = word.pieces;
  if (second === undefined && typeof first === 'object' && (first.fits === 'text' || first.fits === 'words'))
    return true;
  return piecesEnds(word.pieces, text, [0]).at(-1) === text.length;
}

/** Could these words become exactly those arguments? Takes time in proportion to the product of their sizes. */
export function fitsWords(predicted: readonly Word[], actual: readonly string[]): boolean {
  let first = 0;
  let spare = 0;
  const isSingle = (word: Word | undefined): word is Word => word !== undefined && (isKnown(word) || !word.splits);
  const fitsAt = (word: Word, text: string | undefined): boolean => text !== undefined && fitsWord(word, text);
  for (let word = predicted[0]; isSingle(word); word = predicted[++first]) {
    if (!fitsAt(word, actual[first])) return false;
  }
  if (first === predicted.length) return first === actual.length;
  for (let word = predicted.at(-1); isSingle(word); word = predicted.at(-1 - ++spare)) {
    if (actual.length - spare <= first || !fitsAt(word, actual.at(-1 - spare))) return false;
  }

  const rest = actual.slice(first, actual.length - spare);
  const middle = predicted.slice(first, predicted.length - spare);
  if (middle.some(isAnyWords) && middle.every(mayVanish)) return true;
  let consumed: Offsets = [0];
  for (const word of middle) consumed = consume(word, rest, consumed);
  return consumed.at(-1) === rest.length;
}

function isAnyWords(word: Word): boolean {
  return !isKnown(word) && word.pieces.every((piece) => typeof piece !== 'string' && piece.fits === 'words');
}

/** A pattern may vanish too, under `nullglob`. */
function mayVanish(word: Word): boolean {
  if (isKnown(word) || !word.splits) return false;
  const isPattern =
    word.why === 'glob' || word.pieces.some((piece) => typeof piece !== 'string' && piece.fits === 'glob');
  return isPattern || isAnyWords(word) || !crossesArguments(word);
}

/** How many arguments can have been used up after `word`, given the counts possible before it. */
function consume(word: Word, actual: readonly string[], before: Offsets): Offsets {
  if (isKnown(word) || !word.splits) {
    return before.flatMap((count) => (count < actual.length && fitsWord(word, actual[count] ?? '') ? [count + 1] : []));
  }
  const after = crossesArguments(word) ? consumeAcross(word, actual, before) : consumeEach(word, actual, before);
  return mayVanish(word) ? unite(before, after) : after;
}

/** A pattern becomes any number of arguments that each fit it. */
function consumeEach(word: UnknownWord, actual: readonly string[], before: Offsets): Offsets {
  const after: number[] = [];
  let count = -1;
  for (const start of before) {
    if (start <= count) continue;
    for (count = start; count < actual.length && fitsWord(word, actual[count] ?? ''); ) after.push(++count);
  }
  return after;
}

/** An unquoted expansion may end one argument and begin another, so it is matched against them all, NUL-separated. */
function consumeAcross(word: UnknownWord, actual: readonly string[], before: Offsets): Offsets {
  const starts = [0];
  for (const argument of actual) starts.push((starts.at(-1) ?? 0) + argument.length + 1);
  const from = before.flatMap((count) => (count < actual.length ? [starts[count] ?? 0] : []));
  const ends = new Set(piecesEnds(word.pieces, actual.join('\0'), from));
  return starts.flatMap((start, count) => (ends.has(start - 1) ? [count] : []));
}

function piecesEnds(pieces: readonly Piece[], text: string, starts: Offsets): Offsets {
  let offsets = starts;
  for (const piece of pieces) {
    if (offsets.length === 0) break;
    offsets = pieceEnds(piece, text, offsets);
  }
  return offsets;
}

function pieceEnds(piece: Piece, text: string, starts: Offsets): Offsets {
  if (typeof piece === 'string') return literalEnds(piece, text, starts);
  switch (piece.fits) {
    case 'text':
      return runEnds(text, starts, '\0');
    case 'words':
      return runEnds(text, starts, '');
    case 'name':
      return globEnds(NAME, text, starts, { barriers: '\0/ \t\n' });
    case 'number':
      return numberEnds(text, starts);
    case 'glob': {
      // A pattern that matches no file stays as it was written.
      const mode = { barriers: '\0/', hidesDotFiles: !piece.dots };
      const unmatched = literalEnds(unescapeGlob(piece.glob), text, starts);
      return unite(globEnds(parseGlob(piece.glob), text, starts, mode), unmatched);
    }
  }
}

const NAME = parseGlob('?*');

function numberEnds(text: string, starts: Offsets): Offsets {
  const ends: number[] = [];
  for (const start of starts) {
    const first = text[start] === '-' ? start + 1 : start;
    for (let at = Math.max(first, ends.at(-1) ?? 0); text.charAt(at) >= '0' && text.charAt(at) <= '9'; )
      ends.push(++at);
  }
  return ends;
}
