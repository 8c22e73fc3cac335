import { type Group, isGroup, isOperator, isWord, splitTokens, type Token } from './tokens.ts';
import {
  assign,
  block,
  call,
  type Entry,
  join,
  list,
  loop,
  member,
  NOTHING,
  other,
  returnStatement,
  spread,
  type Tree,
  test,
  text,
  variable,
  whileLoop,
} from './tree.ts';

/** What tells Perl and Ruby apart, once they are tokens. */
export interface Dialect {
  readonly concatenation: string;
  readonly arrow: string;
  /** A list in parentheses is a value, and a bare word is a call. */
  readonly listsAreFlat: boolean;
  /** A statement that has a form of its own, such as a definition. */
  special(tokens: readonly Token[]): Tree | undefined;
  /** The group as a block that a call receives, if it is one. */
  callback(group: Group): Tree | undefined;
  /** Any other group that is not in round or square brackets. */
  compound(group: Group): Tree;
}

/** They bind more loosely than the arguments of a call without parentheses, and make what is near them conditional. */
const CONNECTIVES = ['if', 'unless', 'while', 'until', 'for', 'foreach', 'and', 'or', 'rescue'];

export function parseStatements(tokens: readonly Token[], dialect: Dialect): Tree {
  return block(
    splitTokens(tokens, ';').map((statement) => dialect.special(statement) ?? parseStatement(statement, dialect)),
  );
}

function parseStatement(tokens: readonly Token[], dialect: Dialect): Tree {
  const clauses = splitTokens(tokens, ...CONNECTIVES).map((clause) => parseList(clause, dialect));
  const [first = [], second] = clauses;
  if (!second) return first.length === 1 ? (first[0] ?? NOTHING) : other(first);
  if (tokens.some((token) => isOperator(token, 'for', 'foreach')))
    return loop(block(first), variable('$_'), flatList(second));
  if (clauses.length === 2 && tokens.some((token) => isOperator(token, 'while')))
    return whileLoop(block(second), block(first));
  const startsAlways = tokens.some((token) => isOperator(token, 'and', 'or'));
  return startsAlways ? block([...first, loop(block(clauses.slice(1).flat()))]) : loop(block(clauses.reverse().flat()));
}

/** Expressions with commas between them. Pairs at the end are gathered into one map. */
export function parseList(tokens: readonly Token[], dialect: Dialect): Tree[] {
  return new ExpressionReader(tokens, dialect).list();
}

export function flatList(items: readonly Tree[]): Tree {
  return items.length === 1 && items[0]?.is === 'spread' ? items[0].of : list(items);
}

/** It knows calls, concatenation and assignment, and takes any other operator as one that computes. */
class ExpressionReader {
  private at = 0;

  constructor(
    private readonly tokens: readonly Token[],
    private readonly dialect: Dialect,
  ) {}

  list(): Tree[] {
    const items: Tree[] = [];
    const entries: Entry[] = [];
    while (this.next) {
      if (this.skip(',')) continue;
      const item = this.expression();
      if (this.skip('=>')) entries.push([item, this.expression()]);
      else items.push(item);
    }
    return entries.length > 0 ? [...items, { is: 'map', entries }] : items;
  }

  private get next(): Token | undefined {
    return this.tokens[this.at];
  }

  private skip(operator: string): boolean {
    const found = isOperator(this.next, operator);
    if (found) this.at++;
    return found;
  }

  private expression(): Tree {
    let left = this.term();
    for (let token = this.next; token?.is === 'operator' && !isOperator(token, ',', '=>'); token = this.next) {
      this.at++;
      const operator = token.text;
      if (operator === '=') return assignment(left, this.expression());
      if (operator === `${this.dialect.concatenation}=`) return assign(left, join([left, this.expression()]));
      if (/^([-+*/|&]+=|<<)$/.test(operator)) return assign(left, other([left, this.expression()]));
      const right = this.term();
      if (operator === this.dialect.concatenation) left = join([left, right]);
      else if (operator === '%') left = call(member(left, operator), [right]);
      else left = /^[=!<>][=~]?$/.test(operator) ? test([left, right]) : other([left, right]);
    }
    return left;
  }

  private term(): Tree {
    const token = this.next;
    if (!token || isOperator(token, ',', '=>')) return NOTHING;
    this.at++;
    if (token.is === 'operator') return token.text === '*' ? spread(this.term()) : other([this.term()]);
    if (isWord(token, 'return')) return returnStatement(this.expression());
    let tree = this.primary(token);
    for (;;) {
      const following = this.next;
      if (isGroup(following, '[') && following.attached) {
        this.at++;
        tree = member(tree.is === 'spread' ? tree.of : tree, this.inside(following)[0] ?? NOTHING);
      } else if (this.skip(this.dialect.arrow)) {
        const name = this.next;
        if (name?.is !== 'word') continue;
        this.at++;
        tree = call(member(tree, name.text), this.arguments() ?? []);
      } else return tree;
    }
  }

  private primary(token: Token): Tree {
    if (token.is === 'value') return token.tree;
    if (token.is !== 'group') {
      if (this.dialect.listsAreFlat && isOperator(this.next, '=>')) return text(token.text);
      const args = this.arguments();
      if (args) return call(token.text, args);
      const isCall = this.dialect.listsAreFlat && !isOperator(this.next, this.dialect.arrow);
      return isCall ? call(token.text, []) : variable(token.text);
    }
    if (token.text === '[') return list(this.inside(token));
    if (token.text !== '(') return this.dialect.compound(token);
    if (
      !this.dialect.listsAreFlat ||
      (!token.tokens.some((inner) => isOperator(inner, ',')) && !isOperator(this.next, '='))
    ) {
      return parseStatements(token.tokens, this.dialect);
    }
    return spread(list(this.inside(token)));
  }

  /** In parentheses, or else all that follows; then a block. */
  private arguments(): Tree[] | undefined {
    const first = this.next;
    let args: Tree[] | undefined;
    if (isGroup(first, '(')) {
      this.at++;
      args = this.inside(first);
    } else if (this.startsArgument(first)) args = this.list();
    const last = this.next;
    const callback = last?.is === 'group' ? this.dialect.callback(last) : undefined;
    if (!callback) return args;
    this.at++;
    return [...(args ?? []), callback];
  }

  private startsArgument(token: Token | undefined): boolean {
    if (token?.is !== 'group') return token !== undefined && token.is !== 'operator';
    return token.text === '[' ? !token.attached : this.dialect.listsAreFlat;
  }

  private inside(group: Group): Tree[] {
    return parseList(
      group.tokens.filter((token) => !isOperator(token, ';')),
      this.dialect,
    );
  }
}

/** Perl's arrays are spread wherever they stand, except as the target. */
function assignment(target: Tree, value: Tree): Tree {
  return target.is === 'spread' ? assign(target.of, list([value])) : assign(target, value);
}
