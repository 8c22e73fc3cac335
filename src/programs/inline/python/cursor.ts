import { Unreadable } from '../tree.ts';
import { END_OF_SOURCE, type Token } from './tokens.ts';

/** The tokens break Python's grammar. */
export class Misfit extends Unreadable {}

/** A position among tokens. */
export class Cursor {
  /** The token that comes next. */
  token: Token;
  at = 0;

  constructor(private readonly tokens: readonly Token[]) {
    this.token = this.peek(0);
  }

  peek(ahead: number): Token {
    return this.tokens[this.at + ahead] ?? END_OF_SOURCE;
  }

  advance(): void {
    this.token = this.tokens[++this.at] ?? END_OF_SOURCE;
  }

  skip(expected: Token): boolean {
    if (this.token !== expected) return false;
    this.advance();
    return true;
  }

  expect(expected: Token): void {
    if (this.token !== expected) this.fail();
    this.advance();
  }

  name(): string {
    const { token } = this;
    if (typeof token !== 'object' || token.is !== 'variable') this.fail();
    this.advance();
    return token.name;
  }

  /** How many tokens are left on this logical line. */
  restOfLine(): number {
    let count = 0;
    while (typeof this.peek(count) !== 'number') count++;
    return count;
  }

  fail(): never {
    throw new Misfit('cannot be parsed as Python');
  }
}
