import type { ParameterExpansionPart, SimpleExpansionPart } from 'unbash';
import { isKnown, isPlainText, joinWords, unknownWords, type Word } from '../../programs/word.ts';
import type { Shell } from '../shell.ts';
import { dereference, ownVariable, type Reference, readReference, readScalar } from '../state/read-variable.ts';
import { SOME_NUMBER, SOME_TEXT } from '../state/special-variables.ts';
import { asList, isSeveral, UNSET, type Variable } from '../state/variable.ts';
import { allSources, anyOf } from '../state/word-summary.ts';
import { referenceNamed } from '../state/write-variable.ts';
import { expandDefault } from './defaults.ts';
import type { Position } from './expand.ts';
import { DEFAULT_IFS } from './fields.ts';
import { applyOperation } from './operations.ts';
import { asOneWord, type Segment } from './segments.ts';

/** A parameter's value: no word when it is unset, and for `@` or `*` one for each element. */
export interface Value {
  readonly words: readonly Word[];
  readonly list?: '@' | '*';
  /** For a list, the variable that it came from. */
  readonly array?: Variable;
  readonly isPositional?: boolean;
}

type Expansion = ParameterExpansionPart | SimpleExpansionPart;

export function expandParameter(shell: Shell, part: Expansion, position: Position, segments: Segment[]): void {
  if (part.type === 'SimpleExpansion') {
    pushValue(shell, lookUp(shell, { name: part.text.slice(1).replaceAll('\\\n', '') }), position, segments);
    return;
  }
  const { operation, prefix } = part;
  const written: Reference = { name: part.parameter, subscript: part.index?.text };
  if (operation?.type === 'Names' || (prefix === '!' && listKind(written.subscript) && !operation)) {
    const isUnsure = operation !== undefined || (readScalar(shell, 'IFS') ?? DEFAULT_IFS) !== DEFAULT_IFS;
    const words = isUnsure ? [unknownWords('variable')] : keysOf(lookUp(shell, written).array ?? UNSET);
    pushValue(shell, { words, list: listKind(operation?.operator ?? written.subscript) }, position, segments);
    return;
  }
  const reference = prefix === '!' ? followIndirection(shell, written) : written;
  const { unsetVariables } = shell.session;
  const wasNoted = unsetVariables.has(part.parameter);
  const value = reference ? lookUp(shell, reference) : { words: [unknownWords('variable')], list: '@' as const };
  if (prefix === '#') {
    pushValue(shell, { words: [lengthOf(value)] }, position, segments);
  } else if (operation?.type === 'Default') {
    // A command that brings its own default expects the variable to be unset.
    if (!wasNoted && /[-=]$/.test(operation.operator) && operation.operand.text !== '')
      unsetVariables.delete(part.parameter);
    expandDefault(shell, { operation, value, reference }, position, segments);
  } else {
    pushValue(shell, operation ? applyOperation(shell, operation, value) : value, position, segments);
  }
}

function listKind(text: Word | undefined): Value['list'] {
  return text === '@' || text === '*' ? text : undefined;
}

function lookUp(shell: Shell, start: Reference): Value {
  const { name } = start;
  if (name === '#') return { words: [lengthOf(lookUp(shell, { name: '@' }))] };
  if (listKind(name) || /^0*[1-9]/.test(name)) {
    const array = ownVariable(shell, '@');
    if (array === UNSET) noteUnset(shell, name);
    if (listKind(name)) return { words: elementsOf(array), list: listKind(name), array, isPositional: true };
    return single(readReference(shell, { name: '@', subscript: String(Number(name) - 1) }));
  }
  shell.noteExpanded(name);
  const reference = dereference(shell, start);
  if (!reference) return { words: [SOME_TEXT] };
  const array = ownVariable(shell, reference.name);
  if (array === UNSET) noteUnset(shell, reference.name);
  const list = listKind(reference.subscript);
  if (!list) return single(readReference(shell, reference));
  const elements = asList(array);
  return { words: elementsOf(elements), list, array: elements };
}

function single(word: Word | undefined): Value {
  return { words: word === undefined ? [] : [word] };
}

function noteUnset(shell: Shell, name: string): void {
  if (shell.site.origin === undefined) shell.session.unsetVariables.add(name);
}

function elementsOf({ items, keys }: Variable): Word[] {
  // An associative array is listed in the order of its hash table.
  if (keys && items.length > 1) return items.map(() => anyOf(items));
  return items.filter((item) => item !== undefined);
}

function keysOf({ items, keys }: Variable): Word[] {
  if (items.some(isSeveral)) return [unknownWords('variable', allSources(items))];
  if (keys) return keys.length > 1 ? keys.map(() => SOME_TEXT) : [...keys];
  return items.flatMap((item, index) => (item === undefined ? [] : [String(index)]));
}

function lengthOf({ words, list }: Value): Word {
  if (list) return words.some(isSeveral) ? SOME_NUMBER : String(words.length);
  const word = words[0] ?? '';
  return isPlainText(word) ? String(word.length) : SOME_NUMBER;
}

function followIndirection(shell: Shell, written: Reference): Reference | undefined {
  if (ownVariable(shell, written.name).flags.includes('n')) return undefined;
  const [name] = lookUp(shell, written).words;
  const isPosition =
    name !== undefined &&
    !isKnown(name) &&
    name.pieces.every((piece) => typeof piece === 'object' && piece.fits === 'number');
  return name === undefined || isPosition ? undefined : referenceNamed(shell, name);
}

export function pushValue(shell: Shell, { words, list }: Value, position: Position, segments: Segment[]): void {
  const mode = position === 'quoted' ? 'quoted' : 'split';
  if (!list) {
    segments.push({ value: words[0] ?? '', mode });
    return;
  }
  const separators = words.length > 1 ? (readScalar(shell, 'IFS') ?? DEFAULT_IFS) : DEFAULT_IFS;
  const glue = isPlainText(separators) ? separators.slice(0, 1) : undefined;
  if (list === '*' && mode === 'quoted') {
    const isUnsure = words.length > 1 && (glue === undefined || words.some(isSeveral));
    segments.push({ value: isUnsure ? anyOf(words) : joinWords(words.map(asOneWord), glue ?? ''), mode });
  } else if (mode === 'split' && words.length > 1 && splitsOddly(words, separators)) {
    segments.push({ value: unknownWords('variable', allSources(words)), mode });
  } else if (words.length === 0) {
    segments.push({ value: '', mode: 'literal' });
  } else {
    // Where `$@` has to be one string, Bash joins it with a space in some places and by IFS in others.
    const between = list === '*' || glue === ' ' ? (glue ?? SOME_TEXT) : SOME_TEXT;
    for (const [index, value] of words.entries()) {
      if (index > 0) segments.push({ value: between, mode: 'break' });
      segments.push({ value, mode });
    }
  }
}

/** With delimiters other than white space, shells disagree on the empty fields between elements. */
function splitsOddly(words: readonly Word[], separators: Word): boolean {
  if (!isKnown(separators)) return true;
  const isEdgy = (word: Word): boolean =>
    !isKnown(word) || separators.includes(word.slice(0, 1)) || separators.includes(word.slice(-1));
  return /[^ \t\n]/.test(separators) && words.some(isEdgy);
}
