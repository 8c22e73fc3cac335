import type { ParameterDefaultOperation, Word as WordNode } from 'unbash';
import { isKnown, showWord, unknownWords } from '../../programs/word.ts';
import type { Shell } from '../shell.ts';
import { type Reference, readReference } from '../state/read-variable.ts';
import { SOME_TEXT } from '../state/special-variables.ts';
import { killed } from '../state/state.ts';
import { allSources, anyOf } from '../state/word-summary.ts';
import { assign } from '../state/write-variable.ts';
import { asDeadCode } from '../walk/conditions.ts';
import { expandSegments, expandText, type Position } from './expand.ts';
import { pushValue, type Value } from './parameters.ts';
import { mayBeEmpty, type Segment } from './segments.ts';

interface Fallback {
  readonly operation: ParameterDefaultOperation;
  readonly value: Value;
  readonly reference: Reference | undefined;
}

/** `${x:-word}`, `${x:+word}`, `${x:=word}` and `${x:?word}`, with or without the colon. */
export function expandDefault(
  shell: Shell,
  { operation, value, reference }: Fallback,
  position: Position,
  segments: Segment[],
): void {
  const { operand, operator } = operation;
  const action = operator.at(-1);
  const isSet = isSetAndWanted(shell, value, operator.startsWith(':'));
  if (isSet !== (action === '+')) {
    if (/[`(]/.test(operand.text)) asDeadCode(shell, () => expandText(shell, operand));
    pushValue(shell, isSet || value.words.length === 0 ? value : { words: [''] }, position, segments);
    return;
  }
  if (action === '-' || action === '+') {
    segments.push(...expandOperand(shell, operand, value, position));
    return;
  }
  const text = shell.nested(() => expandText(shell, operand, position === 'quoted' ? position : 'word'));
  if (action === '=' && reference) assign(shell, reference, isRequoted(operand, position) ? anyOf([text]) : text);
  if (action === '?') {
    shell.exits.push(shell.state);
    shell.state = killed(shell.state);
  }
  const assigned = action === '=' && reference ? readReference(shell, reference) : undefined;
  pushValue(shell, { words: [assigned ?? SOME_TEXT] }, position, segments);
}

function isSetAndWanted(shell: Shell, { words }: Value, mustHaveText: boolean): boolean {
  if (words.length === 0) return false;
  if (words.some((word) => !mayBeEmpty(word)) || (!mustHaveText && words.some(isKnown))) return true;
  return words.length === 1 && words[0] === '' ? false : shell.pick([true, false]);
}

function expandOperand(shell: Shell, operand: WordNode, { list }: Value, outer: Position): readonly Segment[] {
  const position = outer === 'quoted' || outer === 'assignment' ? outer : 'operand';
  const segments = shell.nested(() => expandSegments(shell, operand, position));
  const isQuoted = position === 'quoted';
  const holdsList = operand.text.includes('@');
  // Around a list, Bash may split and rejoin blanks even where nothing else is split.
  const hasBlanks = segments.some(({ mode, value }) => mode !== 'break' && /\s/.test(showWord(value)));
  const isResplit =
    hasBlanks &&
    (isQuoted
      ? holdsList && /\\\s/.test(operand.text)
      : list !== undefined && segments.every(({ mode }) => mode !== 'break'));
  if (isResplit || isRequoted(operand, position)) {
    const values = segments.map(({ value }) => value);
    const value = holdsList ? unknownWords('variable', allSources(values)) : anyOf(values);
    return [{ value, mode: isQuoted ? 'quoted' : 'split' }];
  }
  // Whether an empty list in here cancels the quotes around it depends on the version of Bash.
  if (!isQuoted || (list === undefined && !segments.some(({ mode }) => mode === 'literal'))) return segments;
  if (segments.some(({ value }) => value !== '')) return segments.filter(({ mode }) => mode !== 'literal');
  return [...segments.filter(({ mode }) => mode !== 'literal'), { value: '', mode: shell.pick(['literal', 'quoted']) }];
}

/** Bash drops quotes that stand inside double quotes before it reads the word, so that `"$x"a` is `$xa`. */
function isRequoted({ text, parts }: WordNode, position: Position): boolean {
  const hasEscapes = position === 'quoted' ? text.includes("$'") : parts?.some(({ type }) => type === 'AnsiCQuoted');
  return hasEscapes || (position === 'quoted' && /\$[a-z_]\w*"+\w/i.test(text));
}
