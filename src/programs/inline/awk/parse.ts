import { decodeEscapes } from '../escapes.ts';
import { checkNesting, isGroup, isOperator, isWord, Scanner, splitTokens, type Token } from '../tokens.ts';
import { assign, block, call, join, loop, member, NOTHING, other, type Tree, text, variable } from '../tree.ts';

/** Without one of these a program can only read its input and print. */
const MAY_REACH_OUT = /system|getline|ENVIRON|ARGV|SYMTAB|[@>|]/;

const OPERATORS = /\|[|&]|&&|>>|\+\+|--|[-+*/%^<>=!]=/y;
const REGEX = /\/(?:\\.|\[\^?\]?(?:\[:\w+:\]|\\.|[^\]\\\n])*\]|[^\\/\n[])*\//y;

export function parseAwk(source: string): Tree {
  if (!MAY_REACH_OUT.test(source)) return NOTHING;
  const scanner = new Scanner(source, 'awk');
  return loop(lowerStatements(scanner.tokenize(() => readToken(scanner))));
}

function readToken(scanner: Scanner): void {
  if (scanner.match(/[ \t\r]+|\\\r?\n|#.*/y)) return;
  if (scanner.match(/\n/y)) {
    if (!isOperator(scanner.last, ',', '&&', '||', '?', ':')) scanner.push({ is: 'operator', text: ';' });
  } else if (scanner.match(/"/y)) scanner.pushValue(text(decodeEscapes(scanner.delimited('"'), 'dropped')));
  else if (scanner.source[scanner.at] === '/' && expectsOperand(scanner.group.tokens)) {
    scanner.pushValue(scanner.match(REGEX) ? NOTHING : scanner.fail());
  } else if (scanner.match(/\$\w*/y)) scanner.pushValue(variable('$0'));
  else if (scanner.match(/@\w+/y)) scanner.pushValue(call('@', []));
  else {
    const [name] = scanner.match(/[\w.]+/y) ?? [];
    if (name === undefined) scanner.punctuation(OPERATORS);
    else if (/^[\d.]/.test(name)) scanner.pushValue(text(name));
    else scanner.push({ is: 'word', text: name });
  }
}

/** Whether a slash starts a pattern here, and does not divide. */
function expectsOperand(tokens: readonly Token[]): boolean {
  const last = tokens.at(-1);
  if (!last || isGroup(last, '{') || isWord(last, 'print', 'printf', 'return', 'case', 'else', 'do')) return true;
  if (isGroup(last, '(')) return isWord(tokens.at(-2), 'if', 'while', 'for');
  return last.is === 'operator' && !isOperator(last, '++', '--');
}

function lowerStatements(tokens: readonly Token[]): Tree {
  const separated = tokens.flatMap((token): Token[] =>
    isGroup(token, '{') ? [token, { is: 'operator', text: ';' }] : [token],
  );
  return block(splitTokens(separated, ';').map((statement) => lowerStatement(statement)));
}

/** Each level copies the tokens, so the limit on depth also keeps the time linear. */
function lowerStatement(tokens: readonly Token[], depth = 0): Tree {
  checkNesting(depth);
  const [first, second, ...rest] = tokens;
  if (isWord(first, 'else', 'do')) return loop(lowerStatement(tokens.slice(1), depth + 1));
  if (isWord(first, 'if', 'while', 'for') && isGroup(second, '(')) {
    const [name, keyword, ...array] = second.tokens;
    const body = lowerStatement(rest, depth + 1);
    if (isWord(keyword, 'in') && name) return loop(body, lowerExpression([name]), lowerExpression(array));
    return loop(block([lowerStatements(second.tokens), body]));
  }
  if (!isWord(first, 'print', 'printf')) return lowerExpression(tokens);
  const at = tokens.findIndex((token) => isOperator(token, '>', '>>', '|', '|&'));
  const printed = call('print', [lowerExpression(tokens.slice(1, at < 0 ? undefined : at))]);
  const redirection = tokens[at];
  if (redirection?.is !== 'operator') return printed;
  return call(redirection.text.startsWith('|') ? 'command pipe' : `print ${redirection.text}`, [
    lowerExpression(tokens.slice(at + 1)),
    printed,
  ]);
}

function lowerExpression(tokens: readonly Token[], depth = 0): Tree {
  checkNesting(depth);
  const [first, second] = tokens;
  if (first?.is === 'word' && second?.is === 'operator' && /^([-+*/%^]?=|\+\+|--)$/.test(second.text)) {
    const value = lowerExpression(tokens.slice(2), depth + 1);
    return assign(variable(first.text), second.text === '=' ? value : other([value]));
  }
  const operands: Token[][] = [[]];
  const operators: string[] = [];
  for (const token of tokens) {
    if (token.is === 'operator') {
      operators.push(token.text);
      operands.push([]);
    } else operands.at(-1)?.push(token);
  }
  if (operators.length === 0) return lowerConcatenation(tokens);
  const readsWithGetline = (operand: Token[] | undefined): boolean =>
    operand?.some((token) => isWord(token, 'getline')) ?? false;
  return other(
    operands.map((operand, index) => {
      const value = lowerConcatenation(operand);
      if (operators[index]?.match(/^\|&?$/)) return call('command pipe', [value]);
      return operators[index - 1] === '<' && readsWithGetline(operands[index - 1]) ? call('getline <', [value]) : value;
    }),
  );
}

function lowerConcatenation(tokens: readonly Token[]): Tree {
  const parts: Tree[] = [];
  tokens.forEach((token, index) => {
    const previous = tokens[index - 1];
    if (token.is === 'value') parts.push(token.tree);
    else if (token.is !== 'group') {
      parts.push(isWord(previous, 'getline') ? assign(variable(token.text), variable('$0')) : variable(token.text));
    } else if (token.text === '{') parts.push(loop(lowerStatements(token.tokens)));
    else if (token.text === '[') parts.push(member(parts.pop() ?? NOTHING, lowerExpression(token.tokens)));
    else if (previous?.is === 'word' && (token.attached || isWord(previous, 'system', 'sprintf'))) {
      parts.pop();
      parts.push(
        lowerCall(
          previous.text,
          splitTokens(token.tokens, ',').map((argument) => lowerExpression(argument)),
        ),
      );
    } else parts.push(lowerExpression(token.tokens));
  });
  return parts.length === 1 ? (parts[0] ?? NOTHING) : join(parts);
}

function lowerCall(name: string, args: readonly Tree[]): Tree {
  const changed = name === 'sub' || name === 'gsub' ? args[2] : undefined;
  return changed ? assign(changed, other(args)) : call(name, args);
}
