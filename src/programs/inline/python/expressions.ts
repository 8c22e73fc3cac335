import { setOf } from '../language.ts';
import {
  assign,
  BREAK,
  block,
  branch,
  call,
  type Entry,
  join,
  list,
  loop,
  member,
  NOTHING,
  other,
  returns,
  spread,
  type Tree,
  test,
  text,
  variable,
} from '../tree.ts';
import type { Cursor } from './cursor.ts';
import { FORMAT_END, FORMAT_START, type Token } from './tokens.ts';

// Python's expressions, by recursive descent. It takes all that Python does, and some that Python refuses to run.

/** How tightly operators bind. */
const LEVEL = { conditional: 0, or: 1, not: 3, comparison: 4, bitwise: 5, sign: 11 } as const;
const BINARY_LEVELS: ReadonlyMap<Token, number> = new Map(
  ['if', 'or', 'and', '', 'in not is < > <= >= == !=', '|', '^', '&', '<< >>', '+ -', '* / // % @', '', '**'].flatMap(
    (operators, level) => operators.split(' ').map((operator) => [operator, level] as const),
  ),
);

const OPENING_TOKENS: ReadonlySet<Token> = setOf(
  `${FORMAT_START} ( [ { - + ~ * ... not lambda await yield None True False`,
);

export function startsExpression(token: Token): boolean {
  return typeof token === 'object' || OPENING_TOKENS.has(token);
}

/** One expression, or several with commas and no brackets. */
export function expressions(cursor: Cursor, read: (cursor: Cursor) => Tree = expression): Tree {
  const first = read(cursor);
  return cursor.token === ',' ? list(itemsAfter(first, cursor, read)) : first;
}

export function itemsAfter(first: Tree, cursor: Cursor, read: (cursor: Cursor) => Tree): Tree[] {
  const items = [first];
  while (cursor.skip(',') && startsExpression(cursor.token)) items.push(read(cursor));
  return items;
}

/** An expression that holds no operator below this level outside of brackets. */
export function expression(cursor: Cursor, lowest: number = LEVEL.conditional): Tree {
  let left = operand(cursor);
  for (;;) {
    const operator = cursor.token;
    if (typeof operator !== 'string') return left;
    if (operator === ':=') {
      cursor.advance();
      return assign(left, expression(cursor), true);
    }
    const level = BINARY_LEVELS.get(operator);
    if (level === undefined || level < lowest) return left;
    cursor.advance();
    if (operator === 'not') cursor.expect('in');
    if (operator !== 'if') left = operation(left, operator, expression(cursor, level + 1));
    else {
      const condition = expression(cursor, LEVEL.or);
      cursor.expect('else');
      left = other([condition, left, expression(cursor)]);
    }
  }
}

export function operation(left: Tree, operator: string, right: Tree): Tree {
  if (operator === '+') return join([left, right]);
  if (operator === '/' || operator === '%') return call(member(left, operator), [right]);
  if (operator === 'and' || operator === 'or') return other([left, branch(right)]);
  return BINARY_LEVELS.get(operator) === LEVEL.comparison ? test([left, right]) : other([left, right]);
}

/** It stops before `in`. */
export function target(cursor: Cursor): Tree {
  return expression(cursor, LEVEL.bitwise);
}

/** It stops before `if`. */
export function disjunction(cursor: Cursor): Tree {
  return expression(cursor, LEVEL.or);
}

/** An expression with an optional `as`, which `with` and the patterns of `case` allow inside brackets too. */
export function aliased(cursor: Cursor, read: (cursor: Cursor) => Tree = expression): Tree {
  const value = read(cursor);
  return cursor.skip('as') ? assign(target(cursor), value, true) : value;
}

function operand(cursor: Cursor): Tree {
  const { token } = cursor;
  if (isString(token)) return trailers(strings(cursor), cursor);
  if (!startsExpression(token)) cursor.fail();
  cursor.advance();
  if (typeof token === 'object') return trailers(token, cursor);
  switch (token) {
    case '(':
      return trailers(bracketed(cursor, ')'), cursor);
    case '[':
      return trailers(bracketed(cursor, ']'), cursor);
    case '{':
      return trailers(braced(cursor), cursor);
    case 'True':
    case 'False':
      return trailers(text(token.toLowerCase()), cursor);
    case 'None':
    case '...':
      return trailers(NOTHING, cursor);
    case 'not':
      return test([expression(cursor, LEVEL.not)]);
    case '*':
      return spread(target(cursor));
    case 'await':
      return operand(cursor);
    case 'yield':
      cursor.skip('from');
      return other([startsExpression(cursor.token) ? expressions(cursor) : NOTHING, BREAK]);
    case 'lambda':
      return definition(cursor, ':', () => returns(expression(cursor)));
    default:
      return other([expression(cursor, LEVEL.sign)]);
  }
}

function trailers(atom: Tree, cursor: Cursor): Tree {
  for (let tree = atom; ; ) {
    const { token } = cursor;
    if (token !== '.' && token !== '(' && token !== '[') return tree;
    cursor.advance();
    if (token === '.') tree = member(tree, cursor.name());
    else tree = token === '(' ? callOf(tree, cursor) : member(tree, subscript(cursor));
  }
}

/** The arguments, after their opening bracket. */
export function callOf(callee: Tree, cursor: Cursor): Tree {
  const args: Tree[] = [];
  let keywords: Entry[] | undefined;
  while (cursor.token !== ')') {
    if (cursor.token === '**' || cursor.peek(1) === '=') {
      const name = cursor.token === '**' ? undefined : text(cursor.name());
      cursor.advance();
      keywords ??= [];
      keywords.push([name, aliased(cursor)]);
    } else args.push(element(cursor));
    if (!cursor.skip(',')) break;
  }
  cursor.expect(')');
  return call(callee, args, keywords);
}

function subscript(cursor: Cursor): Tree {
  const keys: Tree[] = [];
  do {
    const bounds: Tree[] = [];
    do bounds.push(startsExpression(cursor.token) ? expression(cursor) : NOTHING);
    while (cursor.skip(':'));
    const isTail = bounds.length === 2 && bounds[1] === NOTHING;
    keys.push(bounds.length === 1 ? (bounds[0] as Tree) : isTail ? call('index:', bounds) : other(bounds));
  } while (cursor.skip(','));
  cursor.expect(']');
  return keys.length > 1 ? list(keys) : (keys[0] as Tree);
}

/** An item in brackets, or the comprehension that it begins. */
function element(cursor: Cursor): Tree {
  const item = cursor.skip('*') ? spread(expression(cursor)) : aliased(cursor);
  return startsComprehension(cursor) ? comprehension(other([item]), cursor) : item;
}

function startsComprehension({ token }: Cursor): boolean {
  return token === 'for' || token === 'async';
}

function comprehension(result: Tree, cursor: Cursor): Tree {
  cursor.skip('async');
  if (!cursor.skip('for')) return result;
  const targets = expressions(cursor, target);
  cursor.expect('in');
  const over = disjunction(cursor);
  const conditions: Tree[] = [];
  while (cursor.skip('if')) conditions.push(disjunction(cursor));
  return loop(block([...conditions, comprehension(result, cursor)]), targets, over);
}

/** A list, a tuple, a comprehension or an expression in parentheses, after the opening bracket. */
function bracketed(cursor: Cursor, closer: ')' | ']'): Tree {
  if (cursor.skip(closer)) return list([]);
  const first = element(cursor);
  const isAlone = cursor.token === closer && (closer === ')' || first.is === 'loop');
  const tree = isAlone ? first : list(itemsAfter(first, cursor, element));
  cursor.expect(closer);
  return tree;
}

/** A dictionary, a set or a comprehension of either, after the opening brace. */
function braced(cursor: Cursor): Tree {
  const entries: Entry[] = [];
  const items: Tree[] = [];
  while (cursor.token !== '}') {
    const key = cursor.skip('**') ? undefined : element(cursor);
    if (key && !cursor.skip(':')) items.push(key);
    else {
      const value = aliased(cursor);
      if (startsComprehension(cursor)) items.push(comprehension(other([key ?? NOTHING, value]), cursor));
      else entries.push([key, value]);
    }
    if (!cursor.skip(',')) break;
  }
  cursor.expect('}');
  if (items.length > 0 && entries.length > 0) cursor.fail();
  return items.length > 0 ? other(items) : { is: 'map', entries };
}

function isString(token: Token): boolean {
  return typeof token === 'object' ? token.is === 'text' || token.is === 'join' : token === FORMAT_START;
}

/** Strings that stand side by side are one. */
function strings(cursor: Cursor): Tree {
  const parts: Tree[] = [];
  let isFormatted = false;
  for (let { token } = cursor; isFormatted || isString(token); { token } = cursor) {
    if (token === FORMAT_START || token === FORMAT_END) isFormatted = token === FORMAT_START;
    else if (typeof token === 'object') parts.push(token);
    else {
      parts.push(field(cursor));
      continue;
    }
    cursor.advance();
  }
  return parts.length > 1 ? join(parts) : (parts[0] as Tree);
}

/** Only a field with nothing after its expression shows the value unchanged. */
function field(cursor: Cursor): Tree {
  cursor.expect('{');
  const value = expressions(cursor);
  if (cursor.skip('}')) return value;
  const parts = [value];
  cursor.skip('=');
  if (cursor.skip('!')) cursor.name();
  if (cursor.skip(':')) while (cursor.token === '{') parts.push(field(cursor));
  cursor.expect('}');
  return other(parts);
}

/** Parameters up to `closer`, then the body. Defaults and annotations are evaluated where the function is defined. */
export function definition(cursor: Cursor, closer: ')' | ':', readBody: (evaluated: Tree[]) => Tree): Tree {
  const params: Tree[] = [];
  const evaluated: Tree[] = [];
  while (cursor.token !== closer) {
    if (!cursor.skip('/')) params.push(parameter(cursor, closer === ')', evaluated));
    if (!cursor.skip(',')) break;
  }
  cursor.expect(closer);
  const body = readBody(evaluated);
  return block([...evaluated, { is: 'function', params, body }]);
}

export function parameter(cursor: Cursor, isAnnotated: boolean, evaluated: Tree[]): Tree {
  const gathers = cursor.skip('*');
  if (gathers && cursor.token === ',') return spread(NOTHING);
  cursor.skip('**');
  const name = variable(cursor.name());
  if (isAnnotated && cursor.skip(':')) evaluated.push(expression(cursor));
  if (!cursor.skip('=')) return gathers ? spread(name) : name;
  const saved = variable(`default ${cursor.at}`);
  evaluated.push(assign(saved, expression(cursor), true));
  return assign(name, saved);
}
