import { isKnown, unknownWord, type Word } from '../../programs/word.ts';
import type { Inheritance } from '../process.ts';
import type { Shell } from '../shell.ts';
import { evaluateArithmetic, expandSubscript } from '../words/arithmetic.ts';
import { isOn, mayBeOn } from './options.ts';
import { defaultVariable, SOME_TEXT, startingVariable, volatileVariable } from './special-variables.ts';
import { type Alternatives, alternativesOf, type State } from './state.ts';
import { isArray, isSeveral, scalar, UNSET, VARIABLE, type Variable } from './variable.ts';
import { anyOf, commonShape } from './word-summary.ts';

/** A variable, or one element of it. */
export interface Reference {
  readonly name: string;
  /** Text that is still to be expanded or evaluated. */
  readonly subscript?: Word;
}

/** Unknown code is taken to leave these alone, or nothing after it could be predicted. */
const STEADY = new Set(['PATH', 'HOME', 'PWD', 'IFS', 'CDPATH', 'GLOBIGNORE', 'PS4', 'BASH_ENV', 'TMPDIR', '@', '0']);

export function parseReference(text: string): Reference | undefined {
  const [, name, subscript] = /^([A-Za-z_]\w*|\d+|[@*#?$!-])(?:\[(.+)\])?$/s.exec(text) ?? [];
  return name === undefined ? undefined : { name, subscript };
}

/** The variable itself, without following a nameref. */
export function ownVariable(shell: Shell, name: string): Variable {
  const variable = volatileVariable(name) ?? shell.get(VARIABLE, name);
  if (variable) return variable;
  const values = initialVariables(shell, name);
  if (!STEADY.has(name) && isOn(shell, 'unsettled')) {
    const known = values.filter(({ items }) => items.length > 0 && isKnown(items[0]));
    return shell.narrow(VARIABLE, name, [...known, scalar(SOME_TEXT, 'x')]) ?? UNSET;
  }
  return (values.length === 1 ? values[0] : shell.narrow(VARIABLE, name, values)) ?? UNSET;
}

function initialVariables(shell: Shell, name: string): Variable[] {
  const fixed = startingVariable(name, shell.isDash);
  if (fixed) return [fixed];
  return shell.birth
    .inherited(name)
    .map((value) => (value === undefined ? (defaultVariable(name) ?? UNSET) : scalar(value, 'x')));
}

/** Every value that a variable may have, without choosing one. */
export function possibleVariables(shell: Shell, name: string, state: State = shell.state): Variable[] {
  return alternativesOf(state, VARIABLE, name).flatMap((variable) => variable ?? initialVariables(shell, name));
}

/** Follows namerefs. `undefined` when the target is not known, which is reported: it may hold a subscript. */
export function dereference(shell: Shell, start: Reference): Reference | undefined {
  let reference = start;
  for (let hops = 0; hops < 8; hops++) {
    const mayBeNameref = alternativesOf(shell.state, VARIABLE, reference.name).some((value) =>
      value?.flags.includes('n'),
    );
    const variable = mayBeNameref ? ownVariable(shell, reference.name) : undefined;
    const target = variable?.flags.includes('n') ? variable.items[0] : undefined;
    if (target === undefined || target === '') return reference;
    const next = isKnown(target) ? parseReference(target) : undefined;
    if (!next || next.name === reference.name) break;
    reference = { name: next.name, subscript: next.subscript ?? reference.subscript };
  }
  shell.report('dynamic-code', `the variable that ${start.name} refers to is not known`);
  return undefined;
}

/** The value of `$name`; `undefined` when it is unset. */
export function readScalar(shell: Shell, name: string): Word | undefined {
  const variables = alternativesOf(shell.state, VARIABLE, name);
  const mayBeNameref = variables.length > 1 || variables[0]?.flags.includes('n');
  if (mayBeNameref) return readReference(shell, { name });
  const variable = ownVariable(shell, name);
  return elementAt(variable, locate(shell, variable, undefined));
}

export function readReference(shell: Shell, start: Reference): Word | undefined {
  const reference = dereference(shell, start);
  if (!reference) return SOME_TEXT;
  const { name, subscript } = reference;
  if (subscript === '@' || subscript === '*') return anyOf(ownVariable(shell, name).items);
  const position = locate(shell, ownVariable(shell, name), subscript);
  return elementAt(ownVariable(shell, name), position);
}

/** A subscript as a key or an index, whichever the variable takes; `undefined` when it is not known. */
export function locate(shell: Shell, variable: Variable, subscript: Word | undefined): string | number | undefined {
  if (subscript === undefined) return variable.keys ? '0' : 0;
  if (variable.keys) {
    const key = expandSubscript(shell, subscript);
    return isKnown(key) ? key : undefined;
  }
  const index = evaluateArithmetic(shell, expandSubscript(shell, subscript));
  if (index === undefined || (index < 0n && (!isArray(variable) || variable.items.some(isSeveral)))) return undefined;
  return Number(index) + (index < 0n ? variable.items.length : 0);
}

export function elementAt({ items, keys }: Variable, position: string | number | undefined): Word | undefined {
  const several = items.findIndex(isSeveral);
  if (position === undefined) return items.length === 0 ? undefined : anyOf(items);
  if (typeof position === 'string') return several >= 0 ? anyOf(items) : items[keys?.indexOf(position) ?? -1];
  return several >= 0 && several <= position ? anyOf(items.slice(several)) : items[position];
}

/** The environment that a program started now would get. */
export function exportedEnvironment(shell: Shell): Inheritance {
  const { state, birth } = shell;
  const isUnsettled = mayBeOn(shell, 'unsettled');
  const valuesOf = (name: string, variable: Variable | undefined): Alternatives<Word> => {
    if (variable) return [variable.flags.includes('x') && !isArray(variable) ? elementAt(variable, 0) : undefined];
    const inherited = birth.inherited(name);
    return isUnsettled && !STEADY.has(name) ? [...inherited.filter(isKnown), unknownWord('variable')] : inherited;
  };
  return (name): Alternatives<Word> => {
    const variables = alternativesOf(state, VARIABLE, name);
    const values =
      variables.length === 1 ? valuesOf(name, variables[0]) : variables.flatMap((each) => valuesOf(name, each));
    return values.length === 1 ? values : [...new Set(values)];
  };
}

/** One word for all the values that a variable may have; `undefined` when it is surely unset. */
export function summarizeValues(values: Alternatives<Word>): Word | undefined {
  const set = values.filter((value) => value !== undefined);
  return set.length === 0 ? undefined : commonShape(set);
}
