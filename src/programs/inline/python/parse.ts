import { setOf } from '../language.ts';
import { assign, block, branch, call, list, loop, NOTHING, other, type Tree, variable, whileLoop } from '../tree.ts';
import { Cursor, Misfit } from './cursor.ts';
import {
  aliased,
  callOf,
  definition,
  disjunction,
  expression,
  expressions,
  startsExpression,
  target,
} from './expressions.ts';
import { declaredName, simpleStatements } from './statements.ts';
import { END_OF_SOURCE, isName, type Token, tokenizePython } from './tokens.ts';

const COMPOUND_KEYWORDS: ReadonlySet<Token> = setOf('if try while for with def class @ async');
const CLAUSE_KEYWORDS: ReadonlySet<Token> = setOf('elif else except finally');

/** A text with more faulty lines than this is not Python at all. */
const MAX_FAULTS = 100;

export function parsePython(code: string): Tree {
  const cursor = new Cursor(tokenizePython(code));
  return new StatementReader(cursor).lines(END_OF_SOURCE);
}

class StatementReader {
  private faults = 0;

  constructor(private readonly cursor: Cursor) {}

  /**
   * The lines that are indented further than `outer`. One that cannot be parsed becomes a hole, and the others are
   * still followed: the fault may lie in text that the shell fills in, or in syntax newer than this parser.
   */
  lines(outer: number, readLine: (indentation: number) => Tree = this.statement): Tree {
    const { cursor } = this;
    const parts: Tree[] = [];
    for (let { token } = cursor; typeof token === 'number' && token > outer; { token } = cursor) {
      cursor.advance();
      try {
        parts.push(readLine.call(this, token));
        if (typeof cursor.token !== 'number') cursor.fail();
      } catch (error) {
        if (!(error instanceof Misfit) || ++this.faults > MAX_FAULTS) throw error;
        parts.push(call('syntax error', []));
        while (typeof cursor.token !== 'number') cursor.advance();
      }
    }
    return block(parts);
  }

  private statement(indentation: number): Tree {
    const { cursor } = this;
    const { token } = cursor;
    if (typeof token === 'object') return startsMatch(cursor) ? this.match(indentation) : simpleStatements(cursor);
    if (!COMPOUND_KEYWORDS.has(token)) return simpleStatements(cursor);
    cursor.advance();
    switch (token) {
      case 'if':
        return block([expression(cursor), branch(this.suite(indentation)), ...this.clauses(indentation)]);
      case 'try':
        return block([branch(this.suite(indentation)), ...this.clauses(indentation)]);
      case 'while':
        return block([whileLoop(expression(cursor), this.suite(indentation)), ...this.clauses(indentation)]);
      case 'for': {
        const targets = expressions(cursor, target);
        cursor.expect('in');
        const over = expressions(cursor);
        return block([loop(this.suite(indentation), targets, over), ...this.clauses(indentation)]);
      }
      case 'with':
        return block([expressions(cursor, aliased), this.suite(indentation)]);
      case 'def':
        return this.function(indentation);
      case 'class': {
        declaredName(cursor);
        const bases = cursor.skip('(') ? callOf(NOTHING, cursor) : NOTHING;
        return block([bases, { is: 'function', params: [], body: this.suite(indentation) }]);
      }
      case '@':
        return expression(cursor);
      default:
        return this.statement(indentation);
    }
  }

  /** A colon, then statements on the same line or indented below it. */
  private suite(indentation: number): Tree {
    const { cursor } = this;
    cursor.expect(':');
    if (typeof cursor.token !== 'number') return simpleStatements(cursor);
    return cursor.token > indentation ? this.lines(indentation) : cursor.fail();
  }

  /** What carries a compound statement on, at its indentation. */
  private clauses(indentation: number): Tree[] {
    const { cursor } = this;
    const parts: Tree[] = [];
    while (cursor.token === indentation && CLAUSE_KEYWORDS.has(cursor.peek(1))) {
      cursor.advance();
      cursor.advance();
      cursor.skip('*');
      const condition = startsExpression(cursor.token) ? other([expressions(cursor)]) : NOTHING;
      const header = cursor.skip('as') ? assign(target(cursor), condition, true) : condition;
      parts.push(branch(block([header, this.suite(indentation)])));
    }
    return parts;
  }

  private function(indentation: number): Tree {
    const { cursor } = this;
    const name = declaredName(cursor);
    cursor.expect('(');
    const value = definition(cursor, ')', (evaluated) => {
      if (cursor.skip('->')) evaluated.push(expression(cursor));
      return this.suite(indentation);
    });
    return assign(name, value, true);
  }

  private match(indentation: number): Tree {
    const { cursor } = this;
    cursor.advance();
    const subject = variable(`subject ${cursor.at}`);
    const header = assign(subject, other([expressions(cursor)]), true);
    cursor.expect(':');
    const cases = this.lines(indentation, (inner) => {
      if (cursor.name() !== 'case') cursor.fail();
      const pattern = expressions(cursor, () => aliased(cursor, disjunction));
      const guard = cursor.skip('if') ? expression(cursor) : NOTHING;
      return branch(block([assign(list(captures(pattern)), subject, true), guard, this.suite(inner)]));
    });
    return block([header, cases]);
  }
}

/** `match` is an ordinary name, except on a line that ends in a colon. */
function startsMatch(cursor: Cursor): boolean {
  return isName(cursor.token, 'match') && cursor.peek(cursor.restOfLine() - 1) === ':';
}

/** The names that a pattern binds, when it has been read as an expression. */
function captures(pattern: Tree): Tree[] {
  switch (pattern.is) {
    case 'variable':
      return [pattern];
    case 'spread':
      return captures(pattern.of);
    case 'assign':
      return [pattern.target, ...captures(pattern.value)];
    case 'list':
      return pattern.items.flatMap(captures);
    case 'other':
      return pattern.parts.flatMap(captures);
    case 'map':
      return pattern.entries.flatMap(([, value]) => captures(value));
    case 'call':
      return [...pattern.args, { is: 'map', entries: pattern.keywords ?? [] } as const].flatMap(captures);
    default:
      return [];
  }
}
