/** One argument: its text, or what is known of it. */
export type Word = string | UnknownWord;

export interface UnknownWord {
  readonly why: Cause;
  /** Known text and gaps, in order. At least one is a gap, and no two strings are adjacent. */
  readonly pieces: readonly Piece[];
  /** It may become several arguments, or none. */
  readonly splits: boolean;
  /** Ids of the invocations whose output it may hold. */
  readonly from: readonly number[];
}

export type Cause = 'variable' | 'substitution' | 'arithmetic' | 'glob' | 'input' | 'temp' | 'program' | 'limit';

export type Piece = string | Gap;

export type Gap = GapForm & {
  /** It lies in an output that is empty if its program fails, with this many characters and gaps on each side. */
  readonly inOutput?: { readonly before: number; readonly after: number };
  /** It ends a path that `find` turns up below this directory of the project. */
  readonly foundBelow?: string;
};

type GapForm =
  /** Any text within one argument. `unbroken` text, such as a tool's directory, is taken to have no blank. */
  | { readonly fits: 'text'; readonly unbroken?: true; readonly sought?: string }
  /** Any text, across any number of arguments. Here and above, `sought` is the name pattern by which `find` chose it. */
  | { readonly fits: 'words'; readonly sought?: string }
  /** An integer. */
  | { readonly fits: 'number' }
  /** One non-empty file name that a program made up (`mktemp`): no slash, blank or glob character. */
  | { readonly fits: 'name' }
  /** One wildcard of a file name pattern: `*`, `**`, `?`, `[a-z]` or an extended glob. `dots`: as under `dotglob`. */
  | { readonly fits: 'glob'; readonly glob: string; readonly dots?: true };

export const ANY_TEXT: Gap = { fits: 'text' };
export const ANY_WORDS: Gap = { fits: 'words' };
export const ANY_NUMBER: Gap = { fits: 'number' };
export const ANY_NAME: Gap = { fits: 'name' };

/** Exactly one argument, of unknown text. */
export function unknownWord(why: Cause, from: readonly number[] = [], gap: Gap = ANY_TEXT): UnknownWord {
  return { why, pieces: [gap], splits: false, from };
}

/** Any number of arguments, of unknown text. */
export function unknownWords(why: Cause, from: readonly number[] = []): UnknownWord {
  return { why, pieces: [ANY_WORDS], splits: true, from };
}

export function isKnown(word: Word | undefined): word is string {
  return typeof word === 'string';
}

/** Known, and ASCII: what a shell does to other text depends on the locale. */
export function isPlainText(word: Word): word is string {
  return isKnown(word) && !/\P{ASCII}/u.test(word);
}

function isUnknown(word: Word): word is UnknownWord {
  return typeof word !== 'string';
}

export function piecesOf(word: Word): readonly Piece[] {
  return isKnown(word) ? [word] : word.pieces;
}

export function sourcesOf(word: Word): readonly number[] {
  return isKnown(word) ? [] : word.from;
}

export function nameSoughtFor(word: Word): string | undefined {
  for (const piece of piecesOf(word)) if (typeof piece !== 'string' && 'sought' in piece) return piece.sought;
  return undefined;
}

export function mergeSources(left: readonly number[], right: readonly number[]): readonly number[] {
  if (left.length === 0 || left === right) return right;
  return right.length === 0 ? left : [...new Set([...left, ...right])];
}

/** Joins words into one, keeping what is known of each. */
export function concat(...words: readonly Word[]): Word {
  return joinWords(words, '');
}

export function joinWords(words: readonly Word[], separator: string): Word {
  const first = words.find(isUnknown);
  if (!first) return words.join(separator);
  const pieces: Piece[] = [];
  let from: readonly number[] = [];
  let splits = false;
  words.forEach((word, index) => {
    if (index > 0) appendPiece(pieces, separator);
    for (const piece of piecesOf(word)) appendPiece(pieces, piece);
    from = mergeSources(from, sourcesOf(word));
    splits ||= !isKnown(word) && word.splits;
  });
  return { why: first.why, pieces, splits, from };
}

export function appendPiece(pieces: Piece[], piece: Piece): void {
  const last = pieces[pieces.length - 1];
  if (typeof piece === 'string' && typeof last === 'string') pieces[pieces.length - 1] = last + piece;
  else if (piece !== '') pieces.push(piece);
}

/** The text that the word is known to start with. */
export function leadingText(word: Word): string {
  const first = isKnown(word) ? word : word.pieces[0];
  return typeof first === 'string' ? first : '';
}

/** The text that the word is known to end with. */
export function trailingText(word: Word): string {
  const last = isKnown(word) ? word : word.pieces[word.pieces.length - 1];
  return typeof last === 'string' ? last : '';
}

/** The word without the first `count` characters of its leading text. */
export function dropLeading(word: Word, count: number): Word {
  if (isKnown(word)) return word.slice(count);
  if (leadingText(word) === '') return word;
  const rest = leadingText(word).slice(count);
  return { ...word, pieces: rest === '' ? word.pieces.slice(1) : [rest, ...word.pieces.slice(1)] };
}

/** Splits `NAME=value` at the first `=` of its leading text. */
export function splitAssignment(word: Word): [name: string, value: Word] | undefined {
  const lead = leadingText(word);
  const equals = lead.indexOf('=');
  return equals > 0 ? [lead.slice(0, equals), dropLeading(word, equals + 1)] : undefined;
}

/** Puts `replacement` wherever the word's known text has `marker`, as `find` does with `{}`. */
export function replaceMarker(word: Word, marker: string, replacement: Word): Word {
  if (isKnown(word)) {
    return concat(...word.split(marker).flatMap((part, index) => (index > 0 ? [replacement, part] : [part])));
  }
  return concat(
    ...word.pieces.map((piece) =>
      typeof piece === 'string' ? replaceMarker(piece, marker, replacement) : { ...word, pieces: [piece] },
    ),
  );
}

/** True when some gap may run from one argument into the next, as an unquoted expansion does. */
export function crossesArguments(word: UnknownWord): boolean {
  return word.pieces.some((piece) => typeof piece !== 'string' && piece.fits === 'words');
}

/** True when every gap is a wildcard that was written out, as in `src/*.ts`. */
export function isGlob(word: Word): boolean {
  return !isKnown(word) && word.pieces.every((piece) => typeof piece === 'string' || piece.fits === 'glob');
}

/** For people: wildcards as written, other gaps as `<text>`, `<words>`, `<number>` or `<name>`. */
export function showWord(word: Word): string {
  if (isKnown(word)) return word;
  let text = '';
  for (const piece of word.pieces) {
    text += typeof piece === 'string' ? piece : piece.fits === 'glob' ? piece.glob : `<${piece.fits}>`;
  }
  return text;
}
