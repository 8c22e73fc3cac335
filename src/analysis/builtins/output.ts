import { concat, isKnown, joinWords, leadingText, type Word } from '../../programs/word.ts';
import { isOn } from '../state/options.ts';
import { either, type Outcome, success } from '../state/outcome.ts';
import { isSeveral } from '../state/variable.ts';
import { anyOf, isNumber } from '../state/word-summary.ts';
import { assignNamed } from '../state/write-variable.ts';
import { decodeEscapes } from '../words/escapes.ts';
import { asOneWord } from '../words/segments.ts';
import { type Builtins, type BuiltinUse, print, RAW } from './builtin.ts';

export const OUTPUT_BUILTINS: Builtins = {
  echo: { ...RAW, run: echo },
  printf: { ...RAW, run: printf },
};

function echo(use: BuiltinUse): Outcome {
  const { shell, args } = use;
  const optionPattern = shell.isDash ? /^-n$/ : /^-[neE]+$/;
  let count = args.findIndex((word) => !isKnown(word) || !optionPattern.test(word));
  count = Math.min(count < 0 ? args.length : count, shell.isDash ? 1 : args.length);
  const letters = args.slice(0, count).join('');
  const operands = args.slice(count);
  const first = operands[0];
  const mayBeOption = first !== undefined && !isKnown(first) && !isNumber(first) && /^(-|$)/.test(leadingText(first));
  const lastMode = /[eE](?=[^eE]*$)/.exec(letters)?.[0];
  const decodes = lastMode ? lastMode === 'e' : shell.isDash || isOn(shell, 'xpg_echo');
  const text = joinWords(operands.map(asOneWord), ' ');
  if (mayBeOption || operands.some(isSeveral) || (decodes && !isKnown(text))) print(use, anyOf(operands));
  else
    print(
      use,
      concat(decodes && isKnown(text) ? decodeEscapes(text, 'echo') : text, letters.includes('n') ? '' : '\n'),
    );
  return success(shell.state);
}

function printf(use: BuiltinUse): Outcome {
  const { shell } = use;
  let args = use.args;
  let target: Word | undefined;
  if (!shell.isDash && isKnown(args[0]) && args[0].startsWith('-v')) {
    target = args[0] === '-v' ? args[1] : args[0].slice(2);
    args = args.slice(args[0] === '-v' ? 2 : 1);
  }
  const [format, ...values] = args[0] === '--' ? args.slice(1) : args;
  const isSure = isKnown(format) && (args[0] === '--' || !format.startsWith('-')) && !values.some(isSeveral);
  const text = (isSure ? formatAll(format, values) : undefined) ?? anyOf(args);
  if (target === undefined) print(use, text);
  else assignNamed(shell, target, isKnown(text) ? text.replace(/\0.*/s, '') : text);
  return either(shell.state);
}

/** `undefined` for a format with more than plain conversions. */
function formatAll(format: string, values: readonly Word[]): Word | undefined {
  const parts = format.split(/(%.?)/s);
  if (format.includes('\\%') || format.includes('\\c') || parts.length * values.length > 100_000) return undefined;
  const output: Word[] = [];
  let next = 0;
  do {
    for (const [at, part] of parts.entries()) {
      const piece =
        at % 2 === 0 ? decodeEscapes(part, 'format') : part === '%%' ? '%' : convert(part, values[next++] ?? '');
      if (piece === undefined) return undefined;
      output.push(piece);
    }
  } while (next > 0 && next < values.length);
  return joinWords(output, '');
}

function convert(conversion: string, value: Word): Word | undefined {
  if (conversion === '%s') return value;
  if (conversion === '%d')
    return (isKnown(value) ? /^(0|-?[1-9]\d{0,17})$/.test(value) : isNumber(value)) ? value : undefined;
  if (!isKnown(value)) return undefined;
  if (conversion === '%b') return value.includes('\\c') ? undefined : decodeEscapes(value, 'echo');
  const isPlain = /^[\w ./:=@%+,'"$;&|<>()*?-]+$/.test(value);
  return conversion === '%q' && isPlain ? value.replace(/[^\w./:=@%+-]/g, '\\$&') : undefined;
}
