import { isKnown, joinWords, type Piece, piecesOf, unknownWord, unknownWords, type Word } from '../word.ts';
import type { FunctionTree } from './tree.ts';
import type { Scope } from './variables.ts';

/** Where some of a value's contents may come from, as bits. A starter is a function that starts programs. */
export const FROM = {
  network: 1,
  decoding: 2,
  environment: 4,
  variableNames: 8,
  stdin: 16,
  file: 32,
  starter: 64,
} as const;

/** What is known of a value in inline code. */
export interface Value {
  /** Its text. */
  readonly word: Word;
  /** What the library calls it, or its type: `os.path.join`, `str`, `Path`. Empty when unknown. */
  readonly name: string;
  readonly origins: number;
  /** The environment variable whose value it is. */
  readonly variable?: string;
  /** The object that it is a member of. */
  readonly self?: Value;
  /** Changed in place, as the list or map itself is. */
  items?: readonly Value[];
  readonly entries?: Map<string, Value>;
  readonly closure?: Closure;
}

export interface Closure {
  readonly tree: FunctionTree;
  readonly scope: Scope;
}

// Code that doubles a string or a list in each statement must not cost more than its own length.
const MAX_JOINED_LENGTH = 1 << 16;
const MAX_PIECES = 64;
const MAX_ITEMS = 512;

export const UNKNOWN: Value = { word: unknownWord('program'), name: '', origins: 0 };

/** Any number of a list's items. */
export const UNKNOWN_ITEMS: Value = { ...UNKNOWN, word: unknownWords('program') };

export function textValue(word: Word, origins = 0, name = 'str'): Value {
  return { word, name, origins };
}

export function namedValue(name: string, origins = 0): Value {
  return { word: UNKNOWN.word, name, origins };
}

export function mapValue(entries: Map<string, Value>, origins: number, name = 'map'): Value {
  return { word: UNKNOWN.word, name, origins, entries };
}

export function listValue(items: readonly Value[]): Value {
  const kept = items.length > MAX_ITEMS ? [...items.slice(0, MAX_ITEMS), UNKNOWN_ITEMS] : items;
  return { word: UNKNOWN.word, name: 'list', origins: originsOf(items), items: kept };
}

export function originsOf(values: readonly Value[]): number {
  return values.reduce(addOrigins, 0);
}

function addOrigins(origins: number, value: Value): number {
  return origins | value.origins;
}

/** A list's items; any other value may be a list of anything. */
export function itemsOf(value: Value): readonly Value[] {
  return value.items ?? [{ ...UNKNOWN_ITEMS, origins: value.origins }];
}

export function isSeveral({ word }: Value): boolean {
  return !isKnown(word) && word.splits;
}

export function itemAt(value: Value, index: number): Value {
  const item = value.items?.slice(0, index + 1).some(isSeveral) ? undefined : value.items?.[index];
  return item ?? namedValue('', value.origins);
}

/** The items from an index on. */
export function itemsFrom(value: Value, index: number): Value {
  const { items, origins } = value;
  return !items || items.slice(0, index).some(isSeveral) ? namedValue('', origins) : listValue(items.slice(index));
}

/** True when none of its text is known. */
export function isOpaque(word: Word): boolean {
  return !isKnown(word) && word.pieces.every((piece) => typeof piece !== 'string' && piece.fits !== 'glob');
}

export function joinValues(values: readonly Value[], separator = ''): Value {
  const words = values.map(({ word }) => word);
  let length = separator.length * values.length;
  let gaps = 0;
  const measure = (piece: Piece): void => {
    if (typeof piece === 'string') length += piece.length;
    else gaps++;
  };
  for (const word of words) piecesOf(word).forEach(measure);
  const tooLarge = length > MAX_JOINED_LENGTH || gaps > MAX_PIECES;
  return textValue(tooLarge ? UNKNOWN.word : joinWords(words, separator), originsOf(values));
}

/** What is known of a value that is one or the other. It is `left` itself when `right` adds nothing. */
export function either(left: Value, right: Value): Value {
  if (left === right) return left;
  const origins = left.origins | right.origins;
  if (left.items && right.items) {
    const differs = left.items.findIndex((item, at) => !isKnown(item.word) || item.word !== right.items?.[at]?.word);
    const shared = differs < 0 ? left.items : left.items.slice(0, differs);
    const settled = left.items.length === shared.length + 1 && left.items.at(-1) === UNKNOWN_ITEMS;
    return settled && origins === left.origins ? left : { ...listValue([...shared, UNKNOWN_ITEMS]), origins };
  }
  const name = left.name === right.name ? left.name : '';
  const word = left.word === right.word ? left.word : UNKNOWN.word;
  const plain = !left.items && !left.entries && !left.closure;
  return plain && name === left.name && word === left.word && origins === left.origins ? left : { word, name, origins };
}
