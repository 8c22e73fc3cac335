import {
  assign,
  BREAK,
  block,
  call,
  member,
  NOTHING,
  other,
  returnStatement,
  type Tree,
  text,
  variable,
} from '../tree.ts';
import type { Cursor } from './cursor.ts';
import { expression, expressions, itemsAfter, operation, parameter, startsExpression } from './expressions.ts';
import { isName } from './tokens.ts';

/** Statements that hold no others, with semicolons between them. */
export function simpleStatements(cursor: Cursor): Tree {
  const first = simpleStatement(cursor);
  if (cursor.token !== ';') return first;
  const parts = [first];
  while (cursor.skip(';') && typeof cursor.token !== 'number') parts.push(simpleStatement(cursor));
  return block(parts);
}

function simpleStatement(cursor: Cursor): Tree {
  const { token } = cursor;
  if (startsExpression(token)) return expressionStatement(cursor);
  if (typeof token === 'number') cursor.fail();
  cursor.advance();
  switch (token) {
    case 'import':
      return importModules(cursor);
    case 'from':
      return importNames(cursor);
    case 'return':
      return returnStatement(startsExpression(cursor.token) ? expressions(cursor) : NOTHING);
    case 'global':
    case 'nonlocal':
    case 'del':
      return assign(expressions(cursor), NOTHING);
    case 'assert':
    case 'raise': {
      const value = startsExpression(cursor.token) ? expressions(cursor) : NOTHING;
      return other([value, cursor.skip('from') ? expression(cursor) : NOTHING, BREAK]);
    }
    case 'break':
      return BREAK;
    case 'pass':
    case 'continue':
      return NOTHING;
    default:
      return cursor.fail();
  }
}

function expressionStatement(cursor: Cursor): Tree {
  const first = expressions(cursor);
  const { token } = cursor;
  if (typeof token === 'number' || token === ';') return first;
  if (token === '=') return assignment(first, cursor);
  if (cursor.skip(':')) return block([expression(cursor), assignment(first, cursor)]);
  // Python 2's statement.
  if (isName(first, 'print') && startsExpression(token))
    return call(first, itemsAfter(expression(cursor), cursor, expression));
  if (isName(first, 'type') && typeof token === 'object') return assignment(declaredName(cursor), cursor);
  if (typeof token === 'object' || !token.endsWith('=')) cursor.fail();
  cursor.advance();
  return assign(first, operation(first, token.slice(0, -1), expressions(cursor)));
}

function assignment(first: Tree, cursor: Cursor): Tree {
  return cursor.skip('=') ? assign(first, assignment(expressions(cursor), cursor), true) : first;
}

function dottedName(cursor: Cursor): string {
  let name = cursor.name();
  while (cursor.skip('.')) name += `.${cursor.name()}`;
  return name;
}

function importModules(cursor: Cursor): Tree {
  const bindings: Tree[] = [];
  do {
    const first = cursor.token;
    const module = [text(dottedName(cursor))];
    const isAliased = cursor.skip('as');
    const bound = isAliased ? variable(cursor.name()) : (first as Tree);
    bindings.push(assign(bound, call(isAliased ? 'import' : '__import__', module), true));
  } while (cursor.skip(','));
  return block(bindings);
}

function importNames(cursor: Cursor): Tree {
  let source = '';
  while (cursor.skip('.') || cursor.skip('...')) source = '.';
  if (cursor.token !== 'import') source += dottedName(cursor);
  cursor.expect('import');
  if (cursor.skip('*')) return call('import *', [text(source)]);
  const isBracketed = cursor.skip('(');
  const bindings: Tree[] = [];
  do {
    const name = cursor.name();
    const bound = variable(cursor.skip('as') ? cursor.name() : name);
    bindings.push(assign(bound, member(call('import', [text(source)]), name), true));
  } while (cursor.skip(',') && cursor.token !== ')');
  if (isBracketed) cursor.expect(')');
  return block(bindings);
}

/** The name of a function, a class or a type. Its type parameters are evaluated only on demand, and are dropped. */
export function declaredName(cursor: Cursor): Tree {
  const name = variable(cursor.name());
  if (!cursor.skip('[')) return name;
  while (cursor.token !== ']') {
    parameter(cursor, true, []);
    if (!cursor.skip(',')) break;
  }
  cursor.expect(']');
  return name;
}
