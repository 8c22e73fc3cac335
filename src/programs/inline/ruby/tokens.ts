import { decodeEscapes } from '../escapes.ts';
import { isOperator, Scanner, type Token } from '../tokens.ts';
import { call, join, list, number, other, type Tree, text, variable } from '../tree.ts';

const OPERATORS = /<=>|===|\*\*=?|\|\|=?|&&=?|\.\.\.?|->|=>|<<|>>|[=!]~|[-+*/%|&<>=!]=/y;
const CONDITIONS = /^(if|unless|while|until|for)$/;
const OPENERS = /^(def|do|begin|case|class|module)$/;
const SEPARATORS = /^(then|else|elsif|when|ensure)$/;

export class RubyTokenizer {
  private readonly scanner: Scanner;

  constructor(
    source: string,
    depth: number,
    private readonly parseNested: (source: string, depth: number) => Tree,
  ) {
    this.scanner = new Scanner(source, 'Ruby', depth);
  }

  tokenize(): Token[] {
    return this.scanner.tokenize(() => this.readToken());
  }

  private readToken(): void {
    const { scanner } = this;
    if (scanner.match(/[ \t\r]+|\\\r?\n|#[^\n]*|(?<![^\n])(?:=begin.*?(?:\n=end|$)|__END__.*)/sy)) return;
    if (scanner.match(/\n/y)) {
      scanner.readHeredocs();
      const continues = scanner.last?.is === 'operator' || scanner.match(/[ \t]*(?=&?\.[a-z_])/y);
      if (!continues) scanner.push({ is: 'operator', text: ';' });
    } else if (scanner.match(/&\.|::(?=[a-z])/y)) scanner.push({ is: 'operator', text: '.' });
    else if (!this.readQuoted() && !this.readName()) scanner.punctuation(OPERATORS);
  }

  /** After a name, `a /b` passes a pattern where `a / b` and `a/b` divide. */
  private get expectsOperand(): boolean {
    const { last, source, at } = this.scanner;
    if (last?.is === 'word') return source[at - 1] === ' ' && !/[\s=]/.test(source[at + 1] ?? '');
    return !last || last.is === 'operator';
  }

  private readQuoted(): boolean {
    const { scanner } = this;
    const heredoc = scanner.match(/<<[~-]?(?:(['"`])([^\n'"`]*)\1|([A-Z_]\w*\b(?![.:])))/y);
    if (heredoc && (heredoc[3] || /^<<[~-]/.test(heredoc[0]) || /^[A-Z_]+$/.test(heredoc[2] ?? ''))) {
      scanner.expectHeredoc(heredoc[2] ?? heredoc[3] ?? '', (body) => this.string(heredoc[1] ?? '"', body));
      return true;
    }
    if (heredoc) scanner.at = heredoc.index;
    const found = scanner.match(this.expectsOperand ? /(['"`/])|%([qQwWiIxrs]?)([^\w\s=])/y : /(['"`])/y);
    if (!found) return false;
    const [, quote, letter, bracket] = found;
    const kind = quote ?? (letter || '"');
    const body = this.readBody(kind, quote ?? bracket ?? '');
    if (/^[wWiI]$/.test(kind))
      scanner.pushValue(list((body.match(/\S+/g) ?? []).map((word) => this.string(kind, word))));
    else if (kind === '/' || kind === 'r') scanner.pushValue(other([this.string('"', body)]));
    else scanner.pushValue(this.string(kind, body));
    if (kind === '/' || kind === 'r') scanner.match(/[a-z]*/y);
    return true;
  }

  /** Code inside `#{…}` may hold the string's own quote. */
  private readBody(kind: string, opener: string): string {
    const { scanner } = this;
    if (kind !== opener || kind === "'") return scanner.delimited(opener);
    const start = scanner.at;
    while (scanner.source[scanner.at] !== opener) {
      if (scanner.match(/#\{/y)) scanner.delimited('{');
      else if (!scanner.match(/\\.|[^\\#'"`/]+|./sy)) scanner.fail();
    }
    return scanner.source.slice(start, scanner.at++);
  }

  private string(kind: string, body: string): Tree {
    if (/^['qwis]$/.test(kind)) return text(body.replace(/\\(['\\])/g, '$1'));
    const inner = new Scanner(body, 'Ruby');
    const parts: Tree[] = [text('')];
    while (inner.at < body.length) {
      if (inner.match(/#\{/y)) parts.push(this.parseNested(inner.delimited('{'), this.scanner.depth + 1));
      else parts.push(text(decodeEscapes(inner.match(/(?:\\.?|[^\\#]+|#(?!\{)){1,1000}/sy)?.[0] ?? '', 'dropped')));
    }
    return kind === '`' || kind === 'x' ? call('`', [join(parts)]) : join(parts);
  }

  private readName(): boolean {
    const { scanner } = this;
    const found = scanner.match(
      /(\d\w*(?:\.\d+)?)|:([A-Za-z_]\w*[?!]?)|([A-Za-z_]\w*):(?!:)|(\$(?:\w+|\S)|@+\w+)|(?:::)?([A-Za-z_]\w*(?:::[A-Z]\w*)*(?:[?!](?!=))?)/y,
    );
    if (!found) return false;
    const [, digits, symbol, label, special, name = ''] = found;
    if (digits) scanner.pushValue(number(digits));
    else if (symbol ?? label) scanner.pushValue(text(symbol ?? label ?? ''));
    else if (special) scanner.pushValue(variable(special));
    else if (isOperator(scanner.last, '.')) scanner.push({ is: 'word', text: name });
    else this.readWord(name);
    if (label) scanner.push({ is: 'operator', text: '=>' });
    return true;
  }

  private readWord(name: string): void {
    const { scanner } = this;
    const { last, group } = scanner;
    const endsLoopHeader =
      name === 'do' && /^(while|until|for)$/.test(group.text) && !group.tokens.some((token) => isOperator(token, ';'));
    if (endsLoopHeader || SEPARATORS.test(name)) scanner.push({ is: 'operator', text: ';' });
    else if (name === 'end') scanner.close();
    else if (OPENERS.test(name) || (CONDITIONS.test(name) && (!last || last.is === 'operator'))) scanner.open(name);
    else if (name === 'true' || name === 'false') scanner.pushValue(text(name));
    else
      scanner.push({
        is: CONDITIONS.test(name) || /^(and|or|not|in|rescue)$/.test(name) ? 'operator' : 'word',
        text: name,
      });
  }
}
