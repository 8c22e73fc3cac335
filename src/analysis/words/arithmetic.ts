import type { ArithmeticBinary, ArithmeticExpression, ArithmeticUnary } from 'unbash';
import { ANY_NUMBER, isKnown, unknownWord, type Word } from '../../programs/word.ts';
import { parseCode, parseCommand, within } from '../parse.ts';
import type { Shell } from '../shell.ts';
import { parseReference, type Reference, readReference } from '../state/read-variable.ts';
import { SOME_TEXT } from '../state/special-variables.ts';
import { join } from '../state/state.ts';
import { isNumber } from '../state/word-summary.ts';
import { assign } from '../state/write-variable.ts';
import { expandRawText, expandText } from './expand.ts';
import { applyBinary, parseInteger } from './integers.ts';
import { hasOnlyInertGaps } from './placeholders.ts';

type Result = bigint | undefined;

const UNKNOWN_RESULT = unknownWord('arithmetic', [], ANY_NUMBER);
const MAX_EXPRESSION = 4096;

export function arithmeticWord(shell: Shell, expression: Word): Word {
  return evaluateArithmetic(shell, expression)?.toString() ?? UNKNOWN_RESULT;
}

/**
 * The value of an expression that is already expanded, with its assignments made. Bash evaluates a variable's
 * text as an expression in turn and expands subscripts in it, so unknown text here can run anything.
 */
export function evaluateArithmetic(shell: Shell, expression: Word): Result {
  if (!isKnown(expression) && isNumber(expression)) return undefined;
  if (!hasOnlyInertGaps(expression) && !shell.isDash && !comesFromCaller(shell, expression)) {
    shell.report('dynamic-code', 'arithmetic on text that is not known, in which a subscript would run code');
  }
  const pieces = isKnown(expression) ? [expression] : expression.pieces;
  const text = pieces
    .map((piece) => (typeof piece === 'string' ? piece : 'RANDOM'))
    .join('')
    .replaceAll('"', '')
    .trim();
  if (text === '') return 0n;
  if (/^\d[\w#@]*$/.test(text)) return isKnown(expression) ? readInteger(shell, text) : undefined;
  const source = `((${text}))`;
  const script = text.length > MAX_EXPRESSION ? undefined : parseCode(shell, source);
  const command = script?.commands.length === 1 ? script.commands[0]?.command : undefined;
  if (command?.type !== 'ArithmeticCommand' || !command.expression) {
    if (!script) shell.report('limit', 'an arithmetic expression is too long');
    expandRawText(shell, text);
    shell.mayAbandonLine();
    return undefined;
  }
  const { expression: tree } = command;
  const isSure = isKnown(expression) && !script?.errors?.length && tree.end === source.length - 2;
  if (isKnown(expression) && !isSure) shell.mayAbandonLine();
  const result = shell.nested(() => new Evaluator(shell, isSure).evaluate(tree));
  return isSure ? result : undefined;
}

/** The text between an element's brackets, expanded. */
export function expandSubscript(shell: Shell, subscript: Word): Word {
  if (!isKnown(subscript) || !/[$`"'\\\ufdd0]/.test(subscript)) return subscript;
  const source = `_[${subscript}]=`;
  const [assignment] = parseCommand(shell, source)?.prefix ?? [];
  const index = assignment?.type === 'Assignment' ? assignment.index : undefined;
  if (index) return shell.nested(() => within(shell, source, () => expandText(shell, index)));
  expandRawText(shell, subscript);
  return SOME_TEXT;
}

function readInteger(shell: Shell, text: string): Result {
  const value = parseInteger(text);
  if (value === undefined) shell.mayAbandonLine();
  return value;
}

/** The caller's own variables are unknown only for want of an environment, and are no disguise. */
function comesFromCaller(shell: Shell, word: Word): boolean {
  const { env, partialEnv } = shell.session.options;
  return (!env || partialEnv === true) && !isKnown(word) && word.why === 'variable' && word.from.length === 0;
}

class Evaluator {
  constructor(
    private readonly shell: Shell,
    private readonly isSure: boolean,
  ) {}

  evaluate(node: ArithmeticExpression): Result {
    this.shell.session.budget.spend();
    switch (node.type) {
      case 'ArithmeticWord':
        return this.read(node.value);
      case 'ArithmeticGroup':
        return this.evaluate(node.expression);
      case 'ArithmeticUnary':
        return this.unary(node);
      case 'ArithmeticBinary':
        return this.binary(node);
      case 'ArithmeticTernary': {
        const test = this.evaluate(node.test);
        if (test !== undefined) return this.evaluate(test ? node.consequent : node.alternate);
        this.perhaps(node.consequent);
        return this.perhaps(node.alternate);
      }
      case 'ArithmeticCommandExpansion':
        expandRawText(this.shell, node.text);
        return undefined;
    }
  }

  private read(text: string): Result {
    if (/^\d/.test(text)) return this.isSure ? readInteger(this.shell, text) : undefined;
    const reference = /^[A-Za-z_]/.test(text) ? parseReference(text) : undefined;
    if (!reference) {
      expandRawText(this.shell, text);
      this.shell.mayAbandonLine();
      return undefined;
    }
    this.shell.noteExpanded(reference.name);
    return evaluateArithmetic(this.shell, readReference(this.shell, reference) ?? '');
  }

  /** Changes a variable, evaluating its subscript once. */
  private update(node: ArithmeticExpression, change: (read: () => Result) => Result): Result {
    const written = node.type === 'ArithmeticWord' ? parseReference(node.value) : undefined;
    const hasEffects = isKnown(written?.subscript) && /\+\+|--|=/.test(written.subscript);
    const target: Reference | undefined =
      written && hasEffects
        ? { ...written, subscript: arithmeticWord(this.shell, expandSubscript(this.shell, written.subscript ?? '')) }
        : written;
    const result = change(() => target && evaluateArithmetic(this.shell, readReference(this.shell, target) ?? ''));
    if (target) assign(this.shell, target, this.isSure && result !== undefined ? String(result) : UNKNOWN_RESULT);
    return target && result;
  }

  private unary({ operator, operand, prefix }: ArithmeticUnary): Result {
    if (operator === '++' || operator === '--') {
      const step = operator === '++' ? 1n : -1n;
      const result = this.update(operand, (read) => applyBinary('+', read(), step));
      return prefix ? result : applyBinary('-', result, step);
    }
    const value = this.evaluate(operand);
    if (operator === '!') return applyBinary('==', value, 0n);
    return operator === '~' ? applyBinary('^', value, -1n) : applyBinary(operator, 0n, value);
  }

  private binary({ operator, left, right }: ArithmeticBinary): Result {
    if (operator === '=') return this.update(left, () => this.evaluate(right));
    if (/^([-+*/%&|^]|<<|>>)=$/.test(operator)) {
      return this.update(left, (read) => applyBinary(operator.slice(0, -1), read(), this.evaluate(right)));
    }
    const first = this.evaluate(left);
    if (operator === ',') return this.evaluate(right);
    if (operator !== '&&' && operator !== '||') {
      const second = this.evaluate(right);
      if (second === 0n && (operator === '/' || operator === '%')) this.shell.mayAbandonLine();
      const result = applyBinary(operator, first, second);
      // In Bash a sign binds more tightly than `**`, which not every parser follows.
      return operator === '**' && left.type !== 'ArithmeticWord' ? undefined : result;
    }
    if (first === undefined) return this.perhaps(right);
    return (first !== 0n) === (operator === '&&') ? applyBinary('!=', this.evaluate(right), 0n) : BigInt(first !== 0n);
  }

  private perhaps(node: ArithmeticExpression): undefined {
    const skipped = this.shell.state;
    this.evaluate(node);
    this.shell.state = join(skipped, this.shell.state);
    return undefined;
  }
}
