import { fitsWord } from '../../programs/match.ts';
import { isKnown, type Word } from '../../programs/word.ts';
import type { Shell } from '../shell.ts';
import type { Outcome } from '../state/outcome.ts';
import { isSeveral } from '../state/variable.ts';
import { compareIntegers, decided, testUnary } from '../walk/conditions.ts';
import { evaluateArithmetic } from '../words/arithmetic.ts';
import { type Builtins, RAW } from './builtin.ts';

export const TEST_BUILTINS: Builtins = {
  test: { ...RAW, run: ({ shell, args }) => decided(shell, test(shell, args)) },
  '[': {
    ...RAW,
    run: ({ shell, args }) => decided(shell, args.at(-1) === ']' ? test(shell, args.slice(0, -1)) : undefined),
  },
  let: {
    ...RAW,
    bashOnly: true,
    run({ shell, args }): Outcome {
      const value = args.map((expression) => evaluateArithmetic(shell, expression)).at(-1);
      return decided(shell, value === undefined ? undefined : value !== 0n);
    },
  },
};

/** POSIX reads up to four arguments by their number. Longer expressions are left undecided. */
function test(shell: Shell, args: readonly Word[]): boolean | undefined {
  for (const [at, word] of args.entries())
    if (word === '-v' && args[at + 1] !== undefined) testUnary(shell, word, args[at + 1] ?? '');
  if (args.length > 4 || args.some(isSeveral)) return undefined;
  const [first = '', second = '', third = ''] = args;
  if (args.length <= 1) return testUnary(shell, '-n', first);
  if (args.length === 3 && isKnown(second) && /^(=|!=|-(eq|ne|lt|le|gt|ge))$/.test(second))
    return compare(first, second, third);
  if (args.length === 3 && (!isKnown(second) || !/^-[nz]$/.test(second))) return undefined;
  if (first === '!') {
    const inner = test(shell, args.slice(1));
    return inner === undefined ? undefined : !inner;
  }
  return args.length === 2 && (first === '-n' || first === '-z') ? testUnary(shell, first, second) : undefined;
}

function compare(left: Word, operator: string, right: Word): boolean | undefined {
  if (operator.startsWith('-')) return compareIntegers(operator, decimal(left), decimal(right));
  const [pattern, text] = isKnown(right) ? [left, right] : [right, left];
  if (!isKnown(text)) return undefined;
  const fits = fitsWord(pattern, text);
  return fits && !isKnown(pattern) ? undefined : fits === (operator === '=');
}

function decimal(word: Word): bigint | undefined {
  return isKnown(word) && /^-?\d{1,18}$/.test(word) ? BigInt(word) : undefined;
}
