import { concat, isKnown, isPlainText, leadingText, sourcesOf, type Word } from '../../programs/word.ts';
import { gatherSources } from '../launch/record.ts';
import { LIMITS } from '../limits.ts';
import { loadsCode } from '../loader-variables.ts';
import type { Shell } from '../shell.ts';
import { arithmeticWord } from '../words/arithmetic.ts';
import { isOn, setOption, unsettle } from './options.ts';
import {
  dereference,
  elementAt,
  locate,
  ownVariable,
  parseReference,
  possibleVariables,
  type Reference,
} from './read-variable.ts';
import { asList, blurred, isArray, isSeveral, VARIABLE, type Variable } from './variable.ts';
import { anyOf } from './word-summary.ts';

/** One entry of `name=(…)`. */
export interface ArrayEntry {
  readonly subscript?: Word;
  readonly append?: boolean;
  readonly value: Word;
}

export function storeVariable(shell: Shell, name: string, variable: Variable): void {
  shell.session.assignedNames.add(name);
  if (loadsCode(name)) shell.session.loaderNames.add(name);
  if (name === 'BASH_CMDS' || name === 'BASH_ALIASES')
    shell.report('dynamic-command', `${name} changes what a name runs`);
  if (name === 'GLOBIGNORE') setOption(shell, 'dotglob', true);
  if (name === 'POSIXLY_CORRECT') setOption(shell, 'posix', true);
  shell.set(VARIABLE, name, variable);
}

/** `name=value`, `name[subscript]=value` or their `+=` forms. */
export function assign(shell: Shell, start: Reference, value: Word, append = false): void {
  const reference = dereference(shell, start);
  if (!reference) {
    unsettle(shell);
    return;
  }
  const { name, subscript } = reference;
  const old = subscript === undefined && !append ? replaceable(shell, name) : ownVariable(shell, name);
  if (old.flags.includes('r')) {
    shell.mayAbandonLine();
    return;
  }
  const variable = withElement(
    shell,
    subscript === undefined ? old : asList(old),
    locate(shell, old, subscript),
    value,
    append,
  );
  const madeArray = subscript !== undefined && !isArray(old) ? 'a' : '';
  const exported = !old.flags.includes('x') && isOn(shell, 'allexport') ? 'x' : '';
  storeVariable(shell, name, madeArray || exported ? withFlags(variable, madeArray + exported) : variable);
}

/** Assigns to a name that is itself an expanded word, as `read` and `printf -v` do. */
export function assignNamed(shell: Shell, name: Word, value: Word): void {
  const reference = referenceNamed(shell, name);
  if (reference) assign(shell, reference, value);
}

/** An unknown name may be any variable, and its subscript may run code. */
export function referenceNamed(shell: Shell, name: Word): Reference | undefined {
  if (isKnown(name)) return parseReference(name);
  shell.report('dynamic-code', 'the name of a variable is not known, and a subscript in it would run code');
  unsettle(shell);
  return undefined;
}

/** `name=(…)` or `name+=(…)`. */
export function assignArray(shell: Shell, start: string, entries: readonly ArrayEntry[], append = false): void {
  const name = dereference(shell, { name: start })?.name;
  if (name === undefined) {
    unsettle(shell);
    return;
  }
  const old = append ? ownVariable(shell, name) : replaceable(shell, name);
  if (old.flags.includes('r')) return;
  const base = append ? asList(old) : { items: [], keys: old.keys && [], flags: old.flags };
  storeVariable(shell, name, withFlags(withEntries(shell, base, entries), old.keys ? '' : 'a'));
}

export function withFlags(variable: Variable, added: string, removed = ''): Variable {
  const flags = [...new Set(variable.flags + added)].filter((flag) => !removed.includes(flag)).sort();
  return { ...variable, flags: flags.join('') };
}

/** The variable about to be overwritten. Where only the old values differ, there is no need to choose one. */
function replaceable(shell: Shell, name: string): Variable {
  const [first, ...others] = possibleVariables(shell, name);
  const isPlain = (variable: Variable): boolean => variable.flags === first?.flags && !/[aAr]/.test(variable.flags);
  return first && isPlain(first) && others.every(isPlain)
    ? { items: [], flags: first.flags }
    : ownVariable(shell, name);
}

function withEntries(shell: Shell, base: Variable, entries: readonly ArrayEntry[]): Variable {
  const values = entries.map(({ value }) => value);
  if (base.items.length + entries.length > LIMITS.arrayLength) return blurred(base, values);
  if (entries.every(({ subscript }) => subscript === undefined)) {
    if (base.keys) return entries.length === 0 ? base : blurred(base, values);
    return { ...base, items: [...base.items, ...values.map((value) => coerce(shell, base, value))] };
  }
  let variable = base;
  let next: string | number | undefined = base.items.some(isSeveral) ? undefined : base.items.length;
  for (const { subscript, value, append } of entries) {
    const position: string | number | undefined = subscript === undefined ? next : locate(shell, variable, subscript);
    variable = withElement(shell, variable, isSeveral(value) ? undefined : position, value, append ?? false);
    next = typeof position === 'number' && !base.keys ? position + 1 : undefined;
  }
  return variable;
}

function withElement(
  shell: Shell,
  old: Variable,
  position: string | number | undefined,
  added: Word,
  append: boolean,
): Variable {
  const before = append ? (elementAt(old, position) ?? '') : '';
  const whole = !append
    ? added
    : old.flags.includes('i')
      ? concat('(', before || '0', ')+(', added || '0', ')')
      : concat(before, added);
  const value = coerce(shell, old, whole);
  const several = old.items.findIndex(isSeveral);
  const keyIndex = typeof position === 'string' ? (old.keys?.indexOf(position) ?? -1) : 0;
  const index = typeof position === 'string' ? (keyIndex < 0 ? old.items.length : keyIndex) : position;
  if (index !== undefined && index < 0) return old;
  if (index === undefined || index >= LIMITS.arrayLength || (several >= 0 && (old.keys || several <= index))) {
    return index === 0 && !old.keys ? { ...old, items: [value, ...blurred(old).items] } : blurred(old, [value]);
  }
  const items = [...old.items];
  items[index] = value;
  const keys = typeof position === 'string' && keyIndex < 0 ? [...(old.keys ?? []), position] : old.keys;
  return { items: [...items], keys, flags: old.flags };
}

function coerce(shell: Shell, { flags }: Variable, given: Word): Word {
  const value = sourcesOf(given).length > LIMITS.sources ? gatherSources(shell, given) : given;
  if (isSeveral(value)) return value;
  if (isKnown(value) && value.length > LIMITS.valueLength) return anyOf([]);
  if (!isKnown(value) && value.pieces.length > LIMITS.pieces) return concat(leadingText(value), anyOf([value]));
  if (flags.includes('i')) return arithmeticWord(shell, value);
  if (!flags.includes('l') && !flags.includes('u')) return value;
  if (!isPlainText(value)) return anyOf([value]);
  return flags.includes('l') ? value.toLowerCase() : value.toUpperCase();
}
