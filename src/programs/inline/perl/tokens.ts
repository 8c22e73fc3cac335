import { decodeEscapes } from '../escapes.ts';
import { isGroup, isOperator, isWord, Scanner, type Token } from '../tokens.ts';
import {
  assign,
  call,
  join,
  list,
  member,
  NOTHING,
  number,
  other,
  spread,
  type Tree,
  text,
  variable,
} from '../tree.ts';

/** Parses code that is inside a string or a pattern. */
export type ParseNested = (source: string, depth: number) => Tree;

const OPERATORS = /<=>|\*\*=?|\|\|=?|&&=?|\/\/=?|\.\.\.?|->|=>|\+\+|--|<<|>>|[=!]~|[-+*/.%|&<>=!]=/y;
const WORD_OPERATORS = /^(if|unless|while|until|for|foreach|and|or|not|x|eq|ne|lt|gt|le|ge|cmp)$/;
const QUOTE_OPERATOR = /(qq|qw|qx|qr|q|m|s|tr|y)(?!\s*=>)(?:\s+(?!#))?([^\w\s);}])/y;
const PROTOTYPE = /\([$@%&*;_\\]*\)/y;
const VARIABLE = /([$@%])(?:#?\$*((?:::)?\w+(?:::\w+)*)|\{(\^?\w+)\}|(\^\w|[^\w\s{]))/y;
const INTERPOLATED =
  /(\\.)|([$@])\{(?=[[\\])|\$ENV\{['"]?(\w+)['"]?\}|\$\{(\w+)\}|([$@](?:\w+|\$))((?:->)?[[{][^\]}\s]{0,80}[\]}])?/gs;

export class PerlTokenizer {
  private readonly scanner: Scanner;

  constructor(
    source: string,
    depth: number,
    private readonly parseNested: ParseNested,
  ) {
    this.scanner = new Scanner(source, 'Perl', depth);
  }

  tokenize(): Token[] {
    return this.scanner.tokenize(() => this.readToken());
  }

  private readToken(): void {
    const { scanner } = this;
    if (scanner.match(/[ \t\r]+|#[^\n]*|(?<![^\n])=[a-z].*?(?:\n=cut|$)|__(?:END|DATA)__.*/sy)) return;
    if (isWord(scanner.group.tokens.at(-2), 'sub') && scanner.match(PROTOTYPE)) return;
    if (scanner.match(/\n/y)) scanner.readHeredocs();
    else if (!this.readQuoted() && !this.readVariable() && !this.readName()) {
      const followsTerm = scanner.last?.is === 'value' || isOperator(scanner.last, '->') || isGroup(scanner.last, '[');
      if (followsTerm && scanner.match(/(?<=\S)\{/y)) this.openSubscript();
      else if (scanner.match(/\}(?!\s*(?:else|elsif)\b)/y)) this.closeBrace();
      else scanner.punctuation(OPERATORS);
    }
  }

  private openSubscript(): void {
    this.scanner.open('[');
    const [, key] = this.scanner.match(/\s*(\w+)\s*(?=\})/y) ?? [];
    if (key !== undefined) this.scanner.pushValue(text(key));
  }

  /** A block ends the statement that it belongs to, unless that is a call such as `map`. */
  private closeBrace(): void {
    const { scanner } = this;
    scanner.close();
    const { tokens } = scanner.group;
    const [named, before] = [tokens.at(-3), tokens.at(-2)];
    const ends = isGroup(before, '(') || isWord(before, 'else', 'BEGIN', 'END') || isWord(named, 'sub');
    if (ends && isGroup(scanner.last, '{')) scanner.push({ is: 'operator', text: ';' });
  }

  private get expectsOperand(): boolean {
    const { last } = this.scanner;
    if (last?.is === 'word') return !/^(time|shift|pop|[A-Z_]+)$/.test(last.text);
    return !last || isGroup(last, '{') || (last.is === 'operator' && !isOperator(last, '++', '--'));
  }

  private readQuoted(): boolean {
    const { scanner } = this;
    const heredoc = scanner.match(/<<~?(?:(['"`])([^\n'"`]*)\1|([A-Za-z_]\w*))/y);
    if (heredoc) {
      scanner.expectHeredoc(heredoc[2] ?? heredoc[3] ?? '', (body) => this.string(heredoc[1] ?? '"', body));
      return true;
    }
    const handle = this.expectsOperand && scanner.match(/<(<>|[$\w]*)>/y);
    const [quote] = (!handle && scanner.match(this.expectsOperand ? /['"`/]/y : /['"`]/y)) || [];
    const [, operator, opener = quote] =
      (!handle && !quote && !isOperator(scanner.last, '->') && scanner.match(QUOTE_OPERATOR)) || [];
    if (handle) scanner.pushValue(call('readline', [variable(handle[1]?.replace('<>', '') || 'ARGV')]));
    else if (opener === undefined) return false;
    else this.readDelimited(operator ?? opener, opener);
    return true;
  }

  private readDelimited(kind: string, opener: string): void {
    const { scanner } = this;
    const body = scanner.delimited(opener);
    if (kind === 'qw') scanner.pushValue(spread(list((body.match(/\S+/g) ?? []).map(text))));
    else if (!/^(\/|m|qr|s|tr|y)$/.test(kind)) scanner.pushValue(this.string(kind, body));
    else {
      const parts = /\(\?\??\{/.test(body) ? [call('eval', [NOTHING])] : [];
      const changes = /^(s|tr|y)$/.test(kind);
      const second = changes && '([{<'.includes(opener) ? scanner.match(/\s*(\S)/y)?.[1] : opener;
      const replacement = changes ? scanner.delimited(second ?? scanner.fail()) : '';
      const [flags = ''] = scanner.match(/[a-z]*/y) ?? [];
      if (kind === 's') parts.push(this.replacement(replacement, flags));
      const subject = isOperator(scanner.last, '=~') ? scanner.group.tokens.at(-2) : undefined;
      if (changes && subject?.is === 'value') parts.push(assign(subject.tree, NOTHING));
      scanner.pushValue(other(parts));
    }
  }

  private replacement(body: string, flags: string): Tree {
    if (!flags.includes('e')) return this.string('"', body);
    const code = this.parseNested(body, this.scanner.depth + 1);
    return /e.*e/.test(flags) ? call('eval', [code]) : code;
  }

  private string(kind: string, body: string): Tree {
    if (kind === "'" || kind === 'q') return text(body.replace(/\\(['\\])/g, '$1'));
    const parts: Tree[] = [];
    const inner = new Scanner(body, 'Perl');
    const literal = (end?: number): number => parts.push(text(decodeEscapes(body.slice(inner.at, end), 'dropped')));
    for (const found of body.matchAll(INTERPOLATED)) {
      const [whole, escaped, sigil, key, braced, name, subscript] = found;
      if (escaped || found.index < inner.at) continue;
      literal(found.index);
      inner.at = found.index + whole.length;
      if (sigil) parts.push(other([this.parseNested(inner.delimited('{'), this.scanner.depth + 1)]));
      else if (key) parts.push(member(variable('%ENV'), key));
      else if (name === '$ENV') parts.push(member(variable('%ENV'), variable(subscript?.slice(1, -1) ?? '')));
      else parts.push(subscript ? NOTHING : variable(name ?? `$${braced}`));
    }
    literal();
    return kind === '`' || kind === 'qx' ? call('readpipe', [join(parts)]) : join(parts);
  }

  private readVariable(): boolean {
    const { scanner } = this;
    if (scanner.source[scanner.at] === '%' && !this.expectsOperand) return false;
    const found = scanner.match(VARIABLE);
    if (!found) return false;
    const [, sigil, plain, braced, special] = found;
    const name = plain ?? braced ?? special;
    const subscript = scanner.source[scanner.at];
    const whole = variable(`${subscript === '{' ? '%' : subscript === '[' ? '@' : sigil}${name}`);
    scanner.pushValue(sigil === '@' && subscript !== '[' ? spread(whole) : whole);
    return true;
  }

  private readName(): boolean {
    const { scanner } = this;
    const [, module] = scanner.match(/(?:use|require)\s+([A-Za-z][\w:]*)/y) ?? [];
    const [digits] = (module === undefined && scanner.match(/\d\w*(?:\.\d+)?/y)) || [];
    if (module !== undefined) scanner.pushValue(call('use', [text(module)]));
    else if (digits !== undefined) scanner.pushValue(number(digits));
    else if (scanner.match(/(?<![\w)])-[a-zA-Z]\b(?!\s*=>)/y)) scanner.push({ is: 'operator', text: '-' });
    else {
      const [name] = scanner.match(/[A-Za-z_]\w*(?:::\w+)*/y) ?? [];
      if (name === undefined) return false;
      if (/^(my|our|local)$/.test(name)) return true;
      // A function is known by its own name, whichever package it is called through.
      scanner.push({ is: WORD_OPERATORS.test(name) ? 'operator' : 'word', text: name.replace(/^.*::(?=[a-z])/, '') });
    }
    return true;
  }
}
