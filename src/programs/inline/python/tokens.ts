import { decodeEscapes } from '../escapes.ts';
import { setOf } from '../language.ts';
import { join, NOTHING, number, type Tree, text, variable } from '../tree.ts';

/**
 * A keyword or an operator is its text, a name or a literal is its tree, and the start of a logical line is the width
 * of its indentation. An f-string is `FORMAT_START`, its literal texts and its fields in braces, then `FORMAT_END`.
 */
export type Token = string | Tree | number;

export const END_OF_SOURCE = -1;
export const FORMAT_START = 'f"';
export const FORMAT_END = '"';
/** No rule of the grammar takes it. */
const UNCLOSED_STRING = '?';

const KEYWORDS = setOf(
  `False None True and as assert async await break class continue def del elif else except finally for from global if
  import in is lambda nonlocal not or pass raise return try while with yield`,
);

/** Groups: a line break with its indentation, the opening of a string, a name, a number, and anything else. */
const TOKEN =
  /[ \t\f]*(?:\\\n|#[^\n]*|(\n[ \t\f]*)|((?:[bftu]r?|r[bft]?)?(?:'''|"""|'|"))|([a-z_\x80-\uffff][\w\x80-\uffff]*)|(0[box][\da-f_]+l?|(?:\d[\d_]*\.?[\d_]*|\.\d[\d_]*)(?:e[-+]?[\d_]+)?[jl]?)|(\.\.\.|->|(?:\*\*|\/\/|<<|>>|[-+*/%&|^@<>=!:])=?|.)|$)/isy;
const FORMAT_SPEC = /[^{}]*/y;
const NAMED_CHARACTER = /\\N\{[\w -]*\}/;

interface StringForm {
  readonly quote: string;
  readonly isRaw: boolean;
  readonly isFormatted: boolean;
  /** Matches up to the closing quote, or to a field. */
  readonly body: RegExp;
}

const stringForms = new Map<string, StringForm>();

export function isName(token: Token, name: string): boolean {
  return typeof token === 'object' && token.is === 'variable' && token.name === name;
}

export function tokenizePython(code: string): Token[] {
  return new Tokenizer(`\n${code.replace(/^\uFEFF/, '').replace(/\r\n?/g, '\n')}`).tokenize();
}

class Tokenizer {
  private readonly tokens: Token[] = [];
  private readonly isAscii: boolean;
  private at = 0;

  constructor(private readonly source: string) {
    this.isAscii = !/[\x80-\uffff]/.test(source);
  }

  tokenize(): Token[] {
    this.readCode(false);
    this.startLine(END_OF_SOURCE);
    return this.tokens;
  }

  /** Reads to the end of the source, or of the expression in an f-string's field. */
  private readCode(inField: boolean): void {
    const { source, tokens } = this;
    let brackets = 0;
    while (this.at < source.length) {
      TOKEN.lastIndex = this.at;
      const found = TOKEN.exec(source) as RegExpExecArray;
      this.at = TOKEN.lastIndex;
      const operator = found[5];
      if (operator !== undefined) {
        if (inField && brackets === 0 && (operator === '}' || operator[0] === ':')) {
          this.at -= operator.length;
          return;
        }
        if (operator === '(' || operator === '[' || operator === '{') brackets++;
        else if (brackets > 0 && (operator === ')' || operator === ']' || operator === '}')) brackets--;
        tokens.push(operator);
      } else if (found[3] !== undefined) tokens.push(KEYWORDS.has(found[3]) ? found[3] : this.name(found[3]));
      else if (found[2] !== undefined) this.readString(stringForm(found[2]));
      else if (found[4] !== undefined) tokens.push(number(found[4]));
      else if (found[1] !== undefined && brackets === 0 && !inField) {
        // A form feed starts the count afresh. A tab counts as one, since Python refuses code where its width matters.
        this.startLine(found[1].length - 1 - Math.max(found[1].lastIndexOf('\f'), 0));
      }
    }
  }

  /** Python compares names in this normal form, so `ｅｘｅｃ` is `exec`. */
  private name(spelling: string): Tree {
    return variable(this.isAscii ? spelling : spelling.normalize('NFKC'));
  }

  /** A line with no tokens does not count. */
  private startLine(indentation: number): void {
    if (typeof this.tokens.at(-1) === 'number') this.tokens.pop();
    this.tokens.push(indentation);
  }

  private readString(form: StringForm): void {
    const { tokens } = this;
    if (form.isFormatted) tokens.push(FORMAT_START);
    do tokens.push(literal(this.take(form.body), form));
    while (form.isFormatted && this.readField());
    if (!this.skip(form.quote)) tokens.push(UNCLOSED_STRING);
    else if (form.isFormatted) tokens.push(FORMAT_END);
  }

  /** Of a format specification, only the colon and the fields inside it become tokens. */
  private readField(): boolean {
    if (!this.skip('{')) return false;
    this.tokens.push('{');
    this.readCode(true);
    if (this.skip(':')) {
      this.tokens.push(':');
      do this.take(FORMAT_SPEC);
      while (this.readField());
    }
    if (this.skip('}')) this.tokens.push('}');
    return true;
  }

  private skip(expected: string): boolean {
    const found = this.source.startsWith(expected, this.at);
    if (found) this.at += expected.length;
    return found;
  }

  /** Consumes the match of a sticky pattern that cannot fail. */
  private take(pattern: RegExp): string {
    const start = this.at;
    pattern.lastIndex = start;
    pattern.test(this.source);
    this.at = pattern.lastIndex;
    return this.source.slice(start, this.at);
  }
}

function stringForm(opening: string): StringForm {
  let form = stringForms.get(opening);
  if (!form) {
    const quote = opening.replace(/\w+/, '');
    const [mark] = quote;
    const isRaw = /r/i.test(opening);
    const isFormatted = /[ft]/i.test(opening);
    const choices = [
      `[^${mark}\\\\${quote === mark ? '\\n' : ''}${isFormatted ? '{}' : ''}]+`,
      ...(isRaw ? [] : [NAMED_CHARACTER.source]),
      isFormatted ? '\\\\[^{}]?|\\{\\{|\\}\\}' : '\\\\.',
      `(?!${quote})${mark}`,
    ];
    form = { quote, isRaw, isFormatted, body: new RegExp(`(?:${choices.join('|')})*`, 'sy') };
    stringForms.set(opening, form);
  }
  return form;
}

/** A string that gives a character by its Unicode name is left unknown. */
function literal(body: string, { isRaw, isFormatted }: StringForm): Tree {
  const plain = isFormatted ? body.replace(/([{}])\1/g, '$1') : body;
  if (isRaw || !plain.includes('\\')) return text(plain);
  return NAMED_CHARACTER.test(plain) ? join([NOTHING]) : text(decodeEscapes(plain, 'kept'));
}
