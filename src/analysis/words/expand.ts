import type { HereDoc, Word as WordNode, WordPart } from 'unbash';
import { isKnown, unknownWords, type Word } from '../../programs/word.ts';
import { parseCommand, within } from '../parse.ts';
import type { Shell } from '../shell.ts';
import { isOn, isPosix } from '../state/options.ts';
import { SOME_NUMBER, SOME_TEXT } from '../state/special-variables.ts';
import { arithmeticWord } from './arithmetic.ts';
import { expandBraces } from './braces.ts';
import { decodeEscapes } from './escapes.ts';
import { segmentsToFields } from './fields.ts';
import { expandParameter } from './parameters.ts';
import { hasPlaceholder, withoutPlaceholders, withPlaceholders } from './placeholders.ts';
import { type Segment, segmentsToPattern, segmentsToText } from './segments.ts';
import { substituteCommand, substituteProcess } from './substitutions.ts';
import { expandTildes } from './tilde.ts';
import { pushUnquoted } from './unquoted.ts';

/** Where a word stands. `operand` is the unquoted word of `${x:-word}`, which is split as an expansion is. */
export type Position = 'word' | 'assignment' | 'name=value' | 'operand' | 'quoted';

const BRACE = /(?<!\$)\{/;
const SPECIAL = /[\\~*?[{('"$`\ufdd0]/;
const PLAINLY_QUOTED = /^(?:'[^'\ufdd0]*'|"[^"\\$`\ufdd0]*")$/;

/** Expands a word into the arguments it becomes, and adds them to `fields`. */
export function expandWord(shell: Shell, word: WordNode, fields: Word[] = []): Word[] {
  const literal = literalOf(word.text);
  if (literal !== undefined) {
    fields.push(literal);
    return fields;
  }
  const hasBraces = BRACE.test(word.text) && isOn(shell, 'braceexpand');
  const braces = hasBraces ? expandBraces(word, () => withPlaceholders(shell, SOME_NUMBER)) : undefined;
  if (braces === 'too-many') {
    shell.report('limit', 'a brace expansion makes too many words');
    fields.push(unknownWords('limit'));
  } else if (braces) {
    const first = fields.length;
    shell.session.budget.spend(braces.texts.length >> 4);
    for (const text of braces.texts) expandBraceResult(shell, text, fields);
    if (braces.abridged) fields.push(asRepeated(fields.splice(first)));
  } else {
    const looksAssigned = word.text.includes('~') && /^[A-Za-z_]\w*\+?=/.test(word.text) && !isPosix(shell);
    segmentsToFields(shell, expandSegments(shell, word, looksAssigned ? 'name=value' : 'word'), fields);
  }
  return fields;
}

/** Most words are plain, or plain text in one pair of quotes, and need not be parsed into parts. */
function literalOf(text: string): string | undefined {
  if (!SPECIAL.test(text)) return text || undefined;
  return PLAINLY_QUOTED.test(text) ? text.slice(1, -1) : undefined;
}

/** An argument of `declare` that has braces to expand is an ordinary word. False when it has none. */
export function expandBraced(shell: Shell, text: string, fields: Word[]): boolean {
  const source = `: ${text}`;
  const [word] = (BRACE.test(text) && isOn(shell, 'braceexpand') && parseCommand(shell, source)?.args) || [];
  if (word?.type !== 'Word' || !expandBraces(word, () => '')) return false;
  within(shell, source, () => expandWord(shell, word, fields));
  return true;
}

/** Expands without splitting or globbing. */
export function expandText(shell: Shell, word: WordNode, position: Position = 'word'): Word {
  return SPECIAL.test(word.text) ? segmentsToText(expandSegments(shell, word, position)) : word.text;
}

export function expandPattern(shell: Shell, word: WordNode): string | undefined {
  return segmentsToPattern(expandSegments(shell, word, 'word'));
}

export function expandHereDocument(shell: Shell, { body, delimiter, operator }: HereDoc): Word {
  const strip = (text: string, startsLine: boolean): string =>
    operator === '<<' ? text : text.replace(startsLine ? /(^|\n)\t+/g : /(\n)\t+/g, '$1');
  if (delimiter?.quoted) return withoutPlaceholders(shell, strip(body.text, true));
  const segments: Segment[] = [];
  for (const [index, part] of (body.parts ?? [literalPart(body)]).entries()) {
    if (part.type !== 'Literal') {
      expandPart(shell, part, 'quoted', segments);
      continue;
    }
    const joined = part.text.replace(/\\([\\\n])/g, (pair, next) => (next === '\n' ? '' : pair));
    const text = strip(joined, index === 0).replace(/\\([\\$`])/g, '$1');
    segments.push({ value: withoutPlaceholders(shell, text), mode: 'quoted' });
  }
  return segmentsToText(segments);
}

/** Expands text that was not parsed as a word, as Bash does for arithmetic and prompts. */
export function expandRawText(shell: Shell, text: string): Word {
  if (!/[$`\ufdd0]/.test(text)) return text;
  const source = `: <<\ufdd2\n${text}\n\ufdd2\n`;
  const document = parseCommand(shell, source)?.redirects[0];
  if (document?.type === 'HereDoc')
    return shell.nested(() => within(shell, source, () => expandHereDocument(shell, document)));
  shell.report('parse-error', 'text that Bash expands does not parse');
  return SOME_TEXT;
}

export function expandSegments(shell: Shell, word: WordNode, position: Position, segments: Segment[] = []): Segment[] {
  const parts = word.parts ?? [literalPart(word)];
  for (const [index, part] of parts.entries()) {
    if (part.type === 'Literal' && position !== 'quoted' && part.text.includes('~')) {
      expandTildes(shell, part.text, { position, isFirst: index === 0, isLast: index === parts.length - 1 }, segments);
    } else if (part.type === 'Literal' && position === 'quoted') {
      pushQuoted(
        shell,
        part.text.replace(/\\([\\$`"}\n])/g, (_, next) => (next === '\n' ? '' : next)),
        segments,
      );
    } else {
      expandPart(shell, part, position, segments);
    }
  }
  return segments;
}

function literalPart({ text, pos, end }: { text: string; pos: number; end: number }): WordPart {
  return { type: 'Literal', text, value: text, pos, end };
}

function expandBraceResult(shell: Shell, text: string, fields: Word[]): void {
  if (!SPECIAL.test(text)) {
    if (text !== '') fields.push(text);
    return;
  }
  const source = `: ${text.replace(/^#/, '\\#')}`;
  const [word, extra] = parseCommand(shell, source)?.args ?? [];
  if (word?.type === 'Word' && !extra) {
    within(shell, source, () => segmentsToFields(shell, expandSegments(shell, word, 'word'), fields));
  } else {
    shell.report('parse-error', 'a brace expansion makes a word that does not parse');
    fields.push(unknownWords('limit'));
  }
}

function asRepeated([only, other]: readonly Word[]): Word {
  return only === undefined || other !== undefined || isKnown(only) || only.splits
    ? unknownWords('limit')
    : { ...only, splits: true };
}

function expandPart(shell: Shell, part: WordPart, position: Position, segments: Segment[]): void {
  const mode = position === 'quoted' ? 'quoted' : 'split';
  switch (part.type) {
    case 'Literal':
      if (position === 'quoted') pushQuoted(shell, part.value, segments);
      else pushUnquoted(shell, part.text, position, segments);
      return;
    case 'SingleQuoted':
      segments.push({
        value: withoutPlaceholders(shell, position === 'quoted' ? part.text : part.value),
        mode: 'quoted',
      });
      return;
    case 'AnsiCQuoted': {
      const body = part.text.slice(2, -1);
      const value = hasPlaceholder(shell, body) ? SOME_TEXT : decodeEscapes(body, 'ansi-c');
      // Older dash reads a dollar sign and then an ordinary quoted string.
      segments.push({ value: shell.isDash ? shell.pick([`$${body}`, value]) : value, mode: 'quoted' });
      return;
    }
    case 'LocaleString':
    case 'DoubleQuoted':
      if (part.type === 'LocaleString' && shell.isDash) pushQuoted(shell, '$', segments);
      expandDoubleQuoted(shell, part.parts, segments);
      return;
    case 'SimpleExpansion':
    case 'ParameterExpansion':
      expandParameter(shell, part, position, segments);
      return;
    case 'CommandExpansion':
      segments.push({ value: substituteCommand(shell, part), mode });
      return;
    case 'ArithmeticExpansion': {
      const body = part.text.startsWith('$[') ? part.text.slice(2, -1) : part.text.slice(3, -2);
      segments.push({ value: arithmeticWord(shell, expandRawText(shell, body)), mode });
      return;
    }
    case 'ProcessSubstitution':
      segments.push({ value: substituteProcess(shell, part), mode: 'quoted' });
      return;
    case 'Glob':
    case 'ExtendedGlob':
    case 'BraceExpansion':
      expandEnclosed(shell, part, position, segments);
      return;
    default:
      part satisfies never;
  }
}

/** A part that is its own text around other parts: brackets, an extended glob, or braces that did not expand. */
function expandEnclosed(
  shell: Shell,
  part: WordPart & { parts?: readonly WordPart[] },
  position: Position,
  segments: Segment[],
): void {
  let at = part.pos;
  const addOwnText = (end: number): void => {
    const text = part.text.slice(at - part.pos, end - part.pos);
    expandPart(shell, literalPart({ text, pos: at, end }), position, segments);
  };
  for (const inner of part.parts ?? []) {
    addOwnText(inner.pos);
    expandPart(shell, inner, position, segments);
    at = inner.end;
  }
  addOwnText(part.end);
}

function expandDoubleQuoted(shell: Shell, parts: readonly WordPart[], segments: Segment[]): void {
  const first = segments.length;
  for (const part of parts) expandPart(shell, part, 'quoted', segments);
  // An empty "$@" leaves an empty `literal` segment, and with it the quotes make no argument.
  const added = segments.slice(first);
  if (!added.some(({ mode }) => mode === 'literal')) segments.push({ value: '', mode: 'quoted' });
  else if (added.every(({ value }) => value === '') && !added.some(({ mode }) => mode === 'break'))
    segments.length = first;
}

function pushQuoted(shell: Shell, text: string, segments: Segment[]): void {
  if (text !== '') segments.push({ value: withoutPlaceholders(shell, text), mode: 'quoted' });
}
