import type { TestCommand, TestExpression } from 'unbash';
import { matchesGlob } from '../../programs/glob.ts';
import { fitsWord } from '../../programs/match.ts';
import { isKnown, isPlainText, type Word } from '../../programs/word.ts';
import { LIMITS } from '../limits.ts';
import type { Shell } from '../shell.ts';
import { isOn } from '../state/options.ts';
import { either, type Outcome } from '../state/outcome.ts';
import { ownVariable, readReference } from '../state/read-variable.ts';
import { SOME_TEXT } from '../state/special-variables.ts';
import { join, killed, withAlternatives } from '../state/state.ts';
import { blurred, UNSET, VARIABLE } from '../state/variable.ts';
import { referenceNamed, storeVariable } from '../state/write-variable.ts';
import { evaluateArithmetic } from '../words/arithmetic.ts';
import { expandPattern, expandRawText, expandText } from '../words/expand.ts';
import { applyBinary } from '../words/integers.ts';
import { mayBeEmpty } from '../words/segments.ts';

const COMPARISONS: Readonly<Record<string, string>> = {
  '-eq': '==',
  '-ne': '!=',
  '-lt': '<',
  '-le': '<=',
  '-gt': '>',
  '-ge': '>=',
};

/**
 * The outcome of a test. If the dead branch runs after all, the variables tested were not what we took them for,
 * so there the empty ones are unknown: `[ -n "$dir" ] && rm -r "$dir"/*` never names the root.
 */
export function decided(shell: Shell, result: boolean | undefined): Outcome {
  const live = shell.state;
  if (result === undefined) return either(live);
  let dead = killed(live);
  for (const name of shell.site.origin === undefined ? shell.expanded : []) {
    const { items, flags } = ownVariable(shell, name);
    if (items.every((item) => item === ''))
      dead = withAlternatives(dead, VARIABLE, name, [{ items: [SOME_TEXT], flags }]);
  }
  return result ? { ok: live, fail: dead } : { ok: dead, fail: live };
}

/** Walks code that is not believed to run, and forgets what it did. */
export function asDeadCode(shell: Shell, walk: () => void): void {
  const { state } = shell;
  shell.state = killed(state);
  walk();
  shell.state = state;
}

export function walkArithmeticCommand(shell: Shell, text: string): Outcome {
  return shell.explore(() => {
    shell.expanded = [];
    const value = evaluateArithmetic(shell, expandRawText(shell, text));
    return decided(shell, value === undefined ? undefined : value !== 0n);
  });
}

export function walkTestCommand(shell: Shell, node: TestCommand): Outcome {
  shell.moveTo(node);
  return walkTest(shell, node.expression);
}

function walkTest(shell: Shell, node: TestExpression): Outcome {
  if (node.type === 'TestGroup') return shell.nested(() => walkTest(shell, node.expression));
  if (node.type === 'TestNot') {
    const { ok, fail } = walkTest(shell, node.operand);
    return node.negations.length % 2 === 1 ? { ok: fail, fail: ok } : { ok, fail };
  }
  if (node.type === 'TestLogical') {
    const [proceed, stop] = node.operator === '&&' ? (['ok', 'fail'] as const) : (['fail', 'ok'] as const);
    const outcome = { ok: shell.state, fail: shell.state, [stop]: killed(shell.state) };
    for (const [index, operand] of node.operands.entries()) {
      shell.state = outcome[proceed];
      const next = walkTest(shell, operand);
      outcome[stop] = index === 0 ? next[stop] : join(outcome[stop], next[stop]);
      outcome[proceed] = next[proceed];
    }
    return outcome;
  }
  return shell.explore(() => {
    shell.expanded = [];
    const result =
      node.type === 'TestUnary'
        ? testUnary(shell, node.operator, expandText(shell, node.operand))
        : testBinary(shell, node);
    return decided(shell, result);
  });
}

/** Files can appear and vanish at any time, so tests of them are never decided. */
export function testUnary(shell: Shell, operator: string, operand: Word): boolean | undefined {
  if (operator === '-v' || operator === '-R') {
    const reference = referenceNamed(shell, operand);
    if (reference) readReference(shell, reference);
  }
  if (operator !== '-n' && operator !== '-z') return undefined;
  return isKnown(operand) || !mayBeEmpty(operand) ? (operand === '') === (operator === '-z') : undefined;
}

export function compareIntegers(
  operator: string,
  left: bigint | undefined,
  right: bigint | undefined,
): boolean | undefined {
  const result = applyBinary(COMPARISONS[operator] ?? '', left, right);
  return result === undefined ? undefined : result === 1n;
}

function testBinary(
  shell: Shell,
  { operator, left, right }: TestExpression & { type: 'TestBinary' },
): boolean | undefined {
  const subject = expandText(shell, left);
  if (operator === '=' || operator === '==' || operator === '!=') {
    const matches = matchesPattern(shell, subject, expandPattern(shell, right));
    return matches === undefined ? undefined : matches !== (operator === '!=');
  }
  const other = expandText(shell, right);
  if (operator === '=~') storeVariable(shell, 'BASH_REMATCH', blurred({ ...UNSET, flags: 'a' }, [subject]));
  if (!Object.hasOwn(COMPARISONS, operator)) return undefined;
  return compareIntegers(operator, evaluateArithmetic(shell, subject), evaluateArithmetic(shell, other));
}

/** `undefined` when it cannot be told. */
export function matchesPattern(shell: Shell, subject: Word, pattern: string | undefined): boolean | undefined {
  if (pattern === '*') return true;
  if (pattern === undefined || isOn(shell, 'nocasematch')) return undefined;
  if (!isKnown(subject)) return /[*?[\\(]/.test(pattern) || fitsWord(subject, pattern) ? undefined : false;
  const dependsOnLocale = /[?[]/.test(pattern) && !isPlainText(subject + pattern);
  const dependsOnShell = (shell.isDash && /\(|\[\^/.test(pattern)) || /\[[=.]|\\$/.test(pattern);
  return dependsOnLocale || dependsOnShell || subject.length > LIMITS.patternSubject
    ? undefined
    : matchesGlob(pattern, subject);
}
