import { concat, dropLeading, isKnown, leadingText, unknownWord, type Word } from '../../programs/word.ts';
import { loadsCode } from '../loader-variables.ts';
import type { Shell } from '../shell.ts';
import { unsettle } from '../state/options.ts';
import { either, type Outcome } from '../state/outcome.ts';
import { dereference, ownVariable } from '../state/read-variable.ts';
import { asList, blurred, isArray, isSeveral, scalar } from '../state/variable.ts';
import { referenceNamed, storeVariable, withFlags } from '../state/write-variable.ts';
import { type Assigned, applyAssignment, expandAssignmentText, isList } from '../walk/assignments.ts';
import { makeLocal, onGlobal } from '../walk/frames.ts';
import { exportFunction } from '../walk/functions.ts';
import { type Builtins, type BuiltinUse, dumpEnvironment, print, RAW } from './builtin.ts';

export const DECLARATION_BUILTINS: Builtins = {
  'export|readonly|local': { ...RAW, run: declare },
  'declare|typeset': { ...RAW, bashOnly: true, run: declare },
};

interface Attributes {
  readonly added: string;
  readonly removed: string;
  readonly isLocal: boolean;
  readonly isGlobal: boolean;
}

function declare(use: BuiltinUse): Outcome {
  const { shell, args, call, command, draft } = use;
  const { program } = call;
  let [on, off, first] = ['', '', 0];
  for (let word = args[0]; isKnown(word) && /^[-+]./.test(word); word = args[first]) {
    first++;
    if (word === '--') break;
    if (word.startsWith('-')) on += word;
    else off += word;
  }
  const operands = args.slice(first);
  const onFunctions = /[fF]/.test(on);
  if (operands.length === 0 && !onFunctions && program !== 'local') dumpEnvironment(use);
  if (operands.length === 0 || (on.includes('p') && program !== 'export') || onFunctions) {
    if (!onFunctions) draft.variables = [...draft.variables, ...operands.filter(isKnown)];
    if (onFunctions && (program === 'export' || on.includes('x')))
      for (const name of operands.filter(isKnown)) exportFunction(shell, name);
    else print(use, unknownWord('program', [draft.id]));
    return either(shell.state);
  }
  if (program === 'local' && !shell.frames.some(({ definition }) => definition)) return either(shell.state);

  const unexports = program === 'export' && on.includes('n');
  const implied = program === 'readonly' ? 'r' : program === 'export' && !unexports ? 'x' : '';
  const isScoping = program !== 'export' && program !== 'readonly';
  const attributes: Attributes = {
    added: on.replace(isScoping ? /[^aAilnrux]/g : /[^aA]/g, '') + implied,
    removed:
      off.replace(/[^ilnux]/g, '') + (unexports ? 'x' : '') + (on.includes('l') ? 'u' : on.includes('u') ? 'l' : ''),
    isLocal: isScoping && !on.includes('g'),
    isGlobal: isScoping && on.includes('g'),
  };
  for (const [at, word] of operands.entries()) {
    const target = command.declared?.get(first + at + 1) ?? readOperand(word);
    if (!target) {
      draft.harmless = false;
      if (program === 'export') unsettle(shell);
      else referenceNamed(shell, word);
      continue;
    }
    if (loadsCode(target.name) || target.name === 'PATH') draft.harmless = false;
    for (const temporary of shell.temporaries) temporary.isDeclared ||= temporary.name === target.name;
    const apply = (): void => declareOne(shell, target, attributes);
    if (attributes.isGlobal) onGlobal(shell, target.name, apply);
    else apply();
  }
  return either(shell.state);
}

type Declared = Omit<Assigned, 'value'> & Partial<Pick<Assigned, 'value'>>;

function readOperand(word: Word): Declared | undefined {
  const match = /^([A-Za-z_]\w*)(?:\[(.+?)\])?(\+?=|$)/s.exec(leadingText(word));
  if (!match || (!match[3] && !isKnown(word))) return undefined;
  const [head, name = '', subscript, operator] = match;
  const rest = dropLeading(word, head.length);
  const value = isSeveral(rest) ? unknownWord(rest.why, rest.from) : rest;
  return { name, subscript, append: operator === '+=', value: operator ? value : undefined };
}

function declareOne(shell: Shell, target: Declared, { added, removed, isLocal }: Attributes): void {
  const touchesNameref = added.includes('n') || removed.includes('n');
  if (isLocal && makeLocal(shell, target.name)) startLocal(shell, target.name);
  const name = touchesNameref ? target.name : dereference(shell, { name: target.name })?.name;
  if (name === undefined) return;
  const old = /a/i.test(added) ? asList(ownVariable(shell, name)) : ownVariable(shell, name);
  const keys = added.includes('A') && !old.keys ? old.items.map((_, index) => String(index)) : old.keys;
  const variable = withFlags({ ...old, keys }, added.replace('r', ''), removed);
  storeVariable(shell, name, variable);

  const { value } = target;
  if (value !== undefined && added.includes('n')) {
    if (!isList(value)) storeVariable(shell, name, scalar(value, variable.flags));
  } else if (value !== undefined) {
    const isArrayText = !isList(value) && isArray(variable) && target.subscript === undefined;
    applyAssignment(shell, (isArrayText && readArrayText(shell, { ...target, value })) || { ...target, value });
  }
  if (added.includes('r')) storeVariable(shell, name, withFlags(ownVariable(shell, name), 'r'));
}

/** A local starts unset, except in dash or after a prefix assignment, where it keeps the value that it hides. */
function startLocal(shell: Shell, name: string): void {
  const hidden = ownVariable(shell, name);
  if (shell.isDash || hidden.flags.includes('r')) return;
  const mayKeep = shell.temporaries.some((temporary) => temporary.name === name);
  const items = mayKeep ? shell.pick([hidden.items, []]) : [];
  storeVariable(shell, name, { items, flags: hidden.flags.includes('x') ? 'x' : '' });
}

/** For an array, `declare` parses and expands a value that looks like `(…)`. */
function readArrayText(shell: Shell, target: Assigned & { value: Word }): Assigned | undefined {
  const { name, append, value } = target;
  if (isKnown(value))
    return /^\(.*\)$/s.test(value) ? expandAssignmentText(shell, `${name}${append ? '+=' : '='}${value}`) : undefined;
  if (!/^(\(|$)/.test(leadingText(value))) return undefined;
  shell.report('dynamic-code', `the value declared for the array ${name} is not known, and Bash expands it again`);
  return { ...target, value: blurred(scalar(concat(value))).items.map((item) => ({ value: item ?? '' })) };
}
