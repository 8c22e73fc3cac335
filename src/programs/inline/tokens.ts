import { type Tree, Unreadable } from './tree.ts';

/** Tokens of Perl, Ruby and awk, nested by their brackets. */
export type Token =
  { readonly is: 'value'; tree: Tree } | { readonly is: 'word' | 'operator'; readonly text: string } | Group;

export interface Group {
  readonly is: 'group';
  /** The bracket or keyword that opened it. */
  readonly text: string;
  /** No blank comes before it. */
  readonly attached: boolean;
  readonly tokens: Token[];
}

const MAX_NESTING = 100;

export function checkNesting(depth: number): void {
  if (depth >= MAX_NESTING) throw new Unreadable('is nested too deeply');
}

const CLOSERS: Readonly<Record<string, string>> = { '(': ')', '[': ']', '{': '}', '<': '>' };

export function isOperator(token: Token | undefined, ...texts: readonly string[]): boolean {
  return token?.is === 'operator' && texts.includes(token.text);
}

export function isWord(token: Token | undefined, ...texts: readonly string[]): boolean {
  return token?.is === 'word' && texts.includes(token.text);
}

export function isGroup(token: Token | undefined, opener: string): token is Group {
  return token?.is === 'group' && token.text === opener;
}

export function splitTokens(tokens: readonly Token[], ...separators: readonly string[]): Token[][] {
  const runs: Token[][] = [[]];
  for (const token of tokens) {
    if (isOperator(token, ...separators)) runs.push([]);
    else runs.at(-1)?.push(token);
  }
  return runs.filter((run) => run.length > 0);
}

/** A position in source text, and the tokens read so far. */
export class Scanner {
  at = 0;
  private readonly root: Group = { is: 'group', text: '', attached: false, tokens: [] };
  private readonly opened: Group[] = [];
  /** Here-documents whose bodies start on the next line. */
  private heredocs: { end: string; fill(body: string): void }[] = [];

  constructor(
    readonly source: string,
    private readonly language: string,
    /** How many strings this code is nested in. */
    readonly depth = 0,
  ) {
    if (depth > MAX_NESTING / 10) throw new Unreadable('is nested too deeply');
  }

  get group(): Group {
    return this.opened.at(-1) ?? this.root;
  }

  get last(): Token | undefined {
    return this.group.tokens.at(-1);
  }

  /** Calls `step` until it has consumed the source. */
  tokenize(step: () => void): Token[] {
    while (this.at < this.source.length) step();
    if (this.opened.length > 0) this.fail();
    return this.root.tokens;
  }

  /** Consumes a match of a sticky pattern. */
  match(pattern: RegExp): RegExpExecArray | null {
    pattern.lastIndex = this.at;
    const found = pattern.exec(this.source);
    if (found) this.at = pattern.lastIndex;
    return found;
  }

  push(token: Token): void {
    this.group.tokens.push(token);
  }

  pushValue(tree: Tree): void {
    this.push({ is: 'value', tree });
  }

  /** Opens a group with the bracket or keyword that was just consumed. */
  open(text: string): void {
    checkNesting(this.opened.length);
    const group: Group = { is: 'group', text, attached: /\S/.test(this.source[this.at - 2] ?? ''), tokens: [] };
    this.push(group);
    this.opened.push(group);
  }

  close(): void {
    if (!this.opened.pop()) this.fail();
  }

  /** Consumes a bracket, or else one of these operators, or else any one character as an operator. */
  punctuation(operators: RegExp): void {
    const text = this.match(operators)?.[0] ?? this.source[this.at++] ?? '';
    if (/^[([{]$/.test(text)) this.open(text);
    else if (/^[)\]}]$/.test(text)) this.close();
    else this.push({ is: 'operator', text });
  }

  /** The raw text up to the delimiter that matches the one just consumed. Brackets nest. */
  delimited(opener: string): string {
    const closer = CLOSERS[opener] ?? opener;
    const start = this.at;
    for (let depth = 1; this.at < this.source.length; ) {
      const character = this.source[this.at++];
      if (character === '\\') this.at++;
      else if (character === closer && --depth === 0) return this.source.slice(start, this.at - 1);
      else if (character === opener && opener !== closer) depth++;
    }
    return this.fail();
  }

  /** Pushes a value that `lower` makes of the body, once the line has ended. */
  expectHeredoc(end: string, lower: (body: string) => Tree): void {
    const token: Token = { is: 'value', tree: lower('') };
    this.push(token);
    this.heredocs.push({ end, fill: (body) => Object.assign(token, { tree: lower(body) }) });
  }

  /** To be called at the start of each line. */
  readHeredocs(): void {
    for (const { end, fill } of this.heredocs.splice(0)) {
      const start = this.at;
      let line = this.match(/[^\n]*\n?/y);
      while (line?.[0] && line[0].trim() !== end) line = this.match(/[^\n]*\n?/y);
      fill(this.source.slice(start, line?.index));
    }
  }

  fail(): never {
    throw new Unreadable(`cannot be parsed as ${this.language}`);
  }
}
