import { isKnown, leadingText, type Word } from '../../word.ts';

/** What holds for every file that reaches some point of the expression. */
export interface Selection {
  /** A test has picked some files out. One that nearly all pass, such as `-type f` or `! -name x`, has not. */
  readonly selective: boolean;
  /** A pattern that their names fit. */
  readonly name?: string;
  readonly filesOnly?: boolean;
}

export interface Primary {
  readonly name: string;
  readonly values: readonly Word[];
  readonly selection: Selection;
  /** `-exec … {} +`. */
  readonly batched?: boolean;
  readonly unlisted?: true;
}

export interface FindExpression {
  readonly primaries: readonly Primary[];
  /** What the implied `-print` at the end would get. */
  readonly selection: Selection;
  /** An unknown word may be a primary. */
  readonly uncertain: boolean;
}

const ALL: Selection = { selective: false };
const RUNS = /^-(exec|ok)(dir)?$/;
const TESTS_WITH_VALUE =
  /^-([acm](min|time)|[ac]?newer|newer[aBcm][aBcmt]|i?(l?name|path|wholename|regex)|fstype|[gu]id|group|user|inum|links|perm|samefile|size|used|x?type|context)$/;
/** Tests of age, owner or size, whose opposites pick files out just as well. */
const CUTS_BOTH_WAYS = /^-([acm](min|time)|[ac]?newer\w*|[gu]id|group|user|perm|size)$/;
const OTHERS_WITH_VALUE = /^-(m(ax|in)depth|regextype|files0-from|printf|fprint0?|fls)$/;
const PLAIN_TESTS = /^-(empty|executable|false|nogroup|nouser)$/;
const PLAIN_OTHERS =
  /^-(d|depth|daystart|follow|mount|xdev|noleaf|(no)?warn|(no)?ignore_readdir_race|true|readable|writable|delete|print0?|ls|prune|quit|-?help|-?version)$/;

interface Group {
  readonly outside: Selection;
  readonly negated: boolean;
  /** Every alternative so far was selective; `undefined` before the first `-o`. */
  earlier?: boolean;
}

export function readFindExpression(words: readonly Word[]): FindExpression {
  const primaries: Primary[] = [];
  const groups: Group[] = [];
  let group: Group = { outside: ALL, negated: false };
  let selection = ALL;
  let negated = false;
  let uncertain = false;
  for (let at = 0; at < words.length; ) {
    const word = words[at++] as Word;
    if (word === '!' || word === '-not') {
      negated = !negated;
      continue;
    }
    if (!isKnown(word)) {
      uncertain = true;
    } else if (word === '(') {
      groups.push(group);
      group = { outside: selection, negated };
    } else if (word === ')') {
      selection = leave(group, selection);
      group = groups.pop() ?? group;
    } else if (word === '-o' || word === '-or' || word === ',') {
      group.earlier = (group.earlier ?? true) && selection.selective;
      selection = group.outside;
    } else if (word !== '-a' && word !== '-and') {
      const primary = readPrimary(word, words, at, selection);
      primaries.push(primary);
      at += primary.values.length + (RUNS.test(word) ? 1 : 0);
      uncertain ||= primary.values.some((value) => !isKnown(value) && value.splits && value.why !== 'glob');
      if (!negated || CUTS_BOTH_WAYS.test(word)) selection = narrow(selection, primary);
    }
    negated = false;
  }
  return { primaries, selection: leave(group, selection), uncertain };
}

export function runsCommand(primary: Primary): boolean {
  return RUNS.test(primary.name);
}

function leave({ outside, negated, earlier }: Group, last: Selection): Selection {
  if (negated) return outside;
  return earlier === undefined ? last : { ...outside, selective: earlier && last.selective };
}

function readPrimary(name: string, words: readonly Word[], start: number, selection: Selection): Primary {
  if (RUNS.test(name)) {
    let end = start;
    const endsBatch = (): boolean => words[end] === '+' && leadingText(words[end - 1] ?? '') === '{}';
    while (end < words.length && words[end] !== ';' && !endsBatch()) end++;
    return { name, values: words.slice(start, end), selection, batched: endsBatch() };
  }
  const count = name === '-fprintf' ? 2 : TESTS_WITH_VALUE.test(name) || OTHERS_WITH_VALUE.test(name) ? 1 : 0;
  const listed = count > 0 || PLAIN_TESTS.test(name) || PLAIN_OTHERS.test(name);
  return { name, values: words.slice(start, start + count), selection, unlisted: listed ? undefined : true };
}

function narrow(selection: Selection, { name, values: [value] }: Primary): Selection {
  if (name === '-type' && (value === 'f' || value === 'd')) return { ...selection, filesOnly: value === 'f' };
  if (isKnown(value) && /^\.?\*+$/.test(value)) return selection;
  if (name === '-name' && isKnown(value)) return { ...selection, selective: true, name: value };
  return TESTS_WITH_VALUE.test(name) || PLAIN_TESTS.test(name) ? { ...selection, selective: true } : selection;
}
