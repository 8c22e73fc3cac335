import type { ParameterOperation, ParameterReplaceOperation, ParameterSliceOperation } from 'unbash';
import { globEnds } from '../../programs/glob.ts';
import { type GlobToken, parseGlob } from '../../programs/glob-syntax.ts';
import { isKnown, isPlainText, unknownWords, type Word } from '../../programs/word.ts';
import { LIMITS } from '../limits.ts';
import type { Shell } from '../shell.ts';
import { isOn } from '../state/options.ts';
import { readScalar } from '../state/read-variable.ts';
import { SOME_TEXT } from '../state/special-variables.ts';
import { isSeveral } from '../state/variable.ts';
import { allSources, anyOf } from '../state/word-summary.ts';
import { evaluateArithmetic } from './arithmetic.ts';
import { decodeEscapes } from './escapes.ts';
import { expandPattern, expandRawText, expandSegments } from './expand.ts';
import type { Value } from './parameters.ts';
import { segmentsToText } from './segments.ts';

type Operation = Exclude<ParameterOperation, { type: 'Default' | 'Names' }>;

/** `${x#…}`, `${x/…}`, `${x:…}`, `${x^}` and `${x@…}`. */
export function applyOperation(shell: Shell, operation: Operation, value: Value): Value {
  const each = (change: (text: string) => Word | undefined, others: readonly Word[] = []): Value => ({
    list: value.list,
    words: value.words.map((word) => {
      if (isSeveral(word)) return unknownWords(word.why, word.from);
      const isWorkable = isPlainText(word) && word.length <= LIMITS.patternSubject;
      if (isWorkable) shell.session.budget.spend((word.length * word.length) >> 14);
      return (isWorkable ? change(word) : undefined) ?? anyOf([word, ...others]);
    }),
  });
  switch (operation.type) {
    case 'Remove': {
      const pattern = expandPattern(shell, operation.operand);
      return each((text) => (pattern === undefined ? undefined : remove(text, parseGlob(pattern), operation.operator)));
    }
    case 'Replace': {
      const pattern = expandPattern(shell, operation.pattern);
      const segments = expandSegments(shell, operation.replacement, 'word');
      const replacement = segmentsToText(segments);
      // From Bash 5.2 an unquoted `&` is the matched text.
      const isActive = segments.some(
        ({ mode, value: text }) => mode !== 'quoted' && isKnown(text) && /[&\\]/.test(text),
      );
      const isSure = pattern !== undefined && isKnown(replacement) && !isActive && !isOn(shell, 'nocasematch');
      // An expanded pattern may bring its own anchor.
      const isAnchored = /^[#%/]/.test(pattern ?? '');
      return each(
        (text) => (isSure && !isAnchored ? replace(text, pattern, replacement, operation.operator) : undefined),
        [replacement],
      );
    }
    case 'CaseModification': {
      const pattern = operation.operand ? expandPattern(shell, operation.operand) : '';
      return each((text) => (pattern === '' ? changeCase(text, operation.operator) : undefined));
    }
    case 'Slice':
      return slice(shell, operation, value);
    case 'Transform':
      if (operation.operand.text === 'P') for (const word of value.words) expandPrompt(shell, word);
      if (/^[QPEULu]$/.test(operation.operand.text)) return each((text) => transform(text, operation.operand.text));
      return value.list ? { words: [unknownWords('variable')], list: '@' } : { words: [anyOf(value.words)] };
    case 'Unknown':
      shell.report('parse-error', 'bad substitution');
      return { words: [SOME_TEXT] };
  }
}

/** A prompt string is expanded again, substitutions included. */
export function expandPrompt(shell: Shell, prompt: Word): void {
  if (!isKnown(prompt)) shell.report('dynamic-code', 'a prompt string is not known, and Bash expands it');
  else
    expandRawText(
      shell,
      prompt.replace(/\\([0-7]{3})/g, (_, octal) => String.fromCharCode(Number.parseInt(octal, 8))),
    );
}

function remove(text: string, tokens: readonly GlobToken[], operator: string): string {
  if (operator.startsWith('#')) return text.slice(globEnds(tokens, text, [0]).at(operator === '#' ? 0 : -1) ?? 0);
  for (let step = 0; step <= text.length; step++) {
    const start = operator === '%' ? text.length - step : step;
    if (globEnds(tokens, text, [start]).at(-1) === text.length) return text.slice(0, start);
  }
  return text;
}

function replace(
  text: string,
  pattern: string,
  replacement: string,
  operator: ParameterReplaceOperation['operator'],
): string | undefined {
  const tokens = parseGlob(pattern);
  if (tokens.some(({ kind }) => kind === 'group') || (text === '' && pattern !== '') || /\[[!^]\]/.test(pattern))
    return undefined;
  if (pattern === '' && (operator === '/' || operator === '//')) return text;
  let result = '';
  for (let at = 0; at <= text.length; ) {
    const end = at < text.length || operator === '/%' || at === 0 ? globEnds(tokens, text, [at]).at(-1) : undefined;
    const matches = end !== undefined && (operator !== '/%' || end === text.length);
    if (matches && operator !== '//') return result + replacement + text.slice(end);
    if (operator === '/#') return text;
    result += matches ? replacement : text.charAt(at);
    at = matches ? Math.max(end, at + 1) : at + 1;
  }
  return result;
}

function changeCase(text: string, operator: string): string {
  const cut = operator.length === 2 ? text.length : 1;
  const head = text.slice(0, cut);
  return (operator.startsWith('^') ? head.toUpperCase() : head.toLowerCase()) + text.slice(cut);
}

function transform(text: string, operator: string): Word | undefined {
  if (operator === 'Q') return /^[ -&(-~]*$/.test(text) ? `'${text}'` : undefined;
  if (operator === 'E') return decodeEscapes(text, 'ansi-c');
  if (operator === 'P') return /[\\$`!]/.test(text) ? undefined : text;
  return changeCase(text, operator === 'U' ? '^^' : operator === 'L' ? ',,' : '^');
}

function slice(shell: Shell, operation: ParameterSliceOperation, value: Value): Value {
  const evaluate = (text: string): number => Number(evaluateArithmetic(shell, expandRawText(shell, text)));
  const offset = evaluate(operation.offset.text);
  const length = operation.length ? evaluate(operation.length.text) : Number.POSITIVE_INFINITY;
  const isUnsure = Number.isNaN(offset) || Number.isNaN(length);
  if (!value.list) {
    const text = value.words[0] ?? '';
    if (isUnsure || !isPlainText(text)) return { words: [anyOf([text])] };
    const start = offset < 0 ? text.length + offset : offset;
    return { words: [start < 0 ? '' : text.slice(start, length < 0 ? length : start + length)] };
  }
  const items = value.isPositional ? [readScalar(shell, '0') ?? SOME_TEXT, ...value.words] : (value.array?.items ?? []);
  const several = items.findIndex(isSeveral);
  const isOpenEnded =
    several >= 0 && (offset < 0 || offset > several || (length > several - offset && Number.isFinite(length)));
  const isIndexed = value.isPositional || items.length === 0 || value.array?.flags.includes('a');
  if (isUnsure || isOpenEnded || !value.array || !isIndexed || length < 0) {
    return { words: [unknownWords('variable', allSources(items))], list: value.list };
  }
  const start = offset < 0 ? items.length + offset : offset;
  const rest = start < 0 ? [] : items.slice(start).filter((item) => item !== undefined);
  return { words: rest.slice(0, length), list: value.list };
}
