import { isKnown, type UnknownWord, unknownWords, type Word } from '../../programs/word.ts';
import { mayBeEmpty } from '../words/segments.ts';
import type { Detail, Slot } from './state.ts';
import { allSources, coversWord, hasSourcesOf, sameWord, summarizeWords } from './word-summary.ts';

export interface Variable {
  /** A scalar has one item and an unset variable none. An item that splits stands for any number of elements. */
  readonly items: readonly (Word | undefined)[];
  /** For an associative array, the key of each item. */
  readonly keys?: readonly string[];
  /** The letters of `declare`: `a`, `A`, `i`, `l`, `n`, `r`, `u`, `x`. */
  readonly flags: string;
}

export const UNSET: Variable = { items: [], flags: '' };

export const VARIABLE: Slot<Variable> = {
  realm: 'shell',
  same: sameVariable,
  covers: coversVariable,
  summarize: summarizeVariables,
};

export function scalar(value: Word, flags = ''): Variable {
  return { items: [value], flags };
}

export function isSeveral(item: Word | undefined): item is UnknownWord & { readonly splits: true } {
  return item !== undefined && !isKnown(item) && item.splits;
}

export function isArray({ flags }: Variable): boolean {
  return flags.includes('a') || flags.includes('A');
}

/** An unknown scalar may be unset, and then it has no elements. */
export function asList(variable: Variable): Variable {
  const [only] = variable.items;
  return !isArray(variable) && typeof only === 'object' && mayBeEmpty(only) ? blurred(variable) : variable;
}

/** The variable with nothing known of its elements but where they came from. */
export function blurred(variable: Variable, more: readonly Word[] = []): Variable {
  const items = [unknownWords('variable', allSources([...variable.items, ...more]))];
  return { items, keys: variable.keys && [], flags: variable.flags };
}

function isScalar(variable: Variable): variable is Variable & { items: [Word] } {
  return variable.items.length === 1 && !variable.keys && !isSeveral(variable.items[0]);
}

function sameVariable(left: Variable, right: Variable): boolean {
  if (left.flags !== right.flags || left.items.length !== right.items.length) return false;
  return left.items.every((item, at) => sameWord(item, right.items[at]) && left.keys?.[at] === right.keys?.[at]);
}

function coversVariable(general: Variable, specific: Variable): boolean {
  if (general.flags !== specific.flags) return false;
  if (isScalar(general)) return isScalar(specific) && coversWord(general.items[0], specific.items[0]);
  const tail = general.items.at(-1);
  if (!isSeveral(tail) || tail.pieces.length > 1 || tail.why === 'glob') return false;
  return (
    general.items.slice(0, -1).every((item, at) => sameWord(item, specific.items[at])) &&
    specific.items.slice(general.items.length - 1).every((item) => item === undefined || hasSourcesOf(tail, item))
  );
}

function summarizeVariables(variables: readonly Variable[], detail: Detail): readonly Variable[] {
  return [...new Set(variables.map(({ flags }) => flags))].flatMap((flags) => {
    const alike = variables.filter((variable) => variable.flags === flags);
    const values = alike.filter(isScalar).map(({ items }) => items[0]);
    const scalars = values.length > 0 ? summarizeWords(values, detail).map((value) => scalar(value, flags)) : [];
    const lists = alike.filter((variable) => !isScalar(variable));
    return [...scalars, ...(detail === 'counters' || lists.length < 2 ? lists : [commonList(lists, detail)])];
  });
}

/** The leading elements that all share, and then anything. */
function commonList(lists: readonly Variable[], detail: Detail): Variable {
  const first = lists[0] as Variable;
  const everything = { ...first, items: lists.flatMap(({ items }) => items) };
  if (detail === 'none' || first.keys) return blurred(everything);
  const differs = first.items.findIndex((item, at) => lists.some(({ items }) => !sameWord(items[at], item)));
  const shared = differs < 0 ? first.items : first.items.slice(0, differs);
  return { items: [...shared, ...blurred(everything).items], flags: first.flags };
}
