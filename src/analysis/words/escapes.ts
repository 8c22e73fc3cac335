import { concat, joinWords, unknownWord, type Word } from '../../programs/word.ts';

/** The places where backslash escapes are decoded differ in how they write octal, and in what else they take. */
export type EscapeStyle = 'ansi-c' | 'format' | 'echo';

const SIMPLE: Readonly<Record<string, string>> = {
  a: '\x07',
  b: '\b',
  f: '\f',
  n: '\n',
  r: '\r',
  t: '\t',
  v: '\v',
  '\\': '\\',
};

/** Escapes whose result depends on the shell, the locale or the byte encoding become gaps. */
export function decodeEscapes(text: string, style: EscapeStyle): Word {
  if (!text.includes('\\')) return text;
  const unsure = unknownWord('variable');
  const words: Word[] = [];
  for (const [at, part] of text
    .split(/(\\(?:0[0-7]{0,3}|[1-7][0-7]{0,2}|x[\da-fA-F]{1,2}|u[\da-fA-F]{1,4}|U[\da-fA-F]{1,8}|.))/s)
    .entries()) {
    const decoded = at % 2 === 0 ? part : decodeOne(part.slice(1), style);
    if (at % 2 === 1 && decoded === 'rest') return concat(joinWords(words, ''), unsure);
    if (decoded === '\0' && style === 'ansi-c') break;
    words.push(decoded ?? unsure);
  }
  return joinWords(words, '');
}

/** `undefined` when this escape is unsure, and `rest` when what follows it is too. */
function decodeOne(code: string, style: EscapeStyle): string | undefined {
  const ascii = (value: number): string | undefined => (value < 0x80 ? String.fromCharCode(value) : undefined);
  if (/^[0-7]/.test(code)) {
    if (style === 'echo') return code.startsWith('0') ? ascii(Number.parseInt(code, 8)) : undefined;
    return code.length > 3 ? 'rest' : ascii(Number.parseInt(code, 8));
  }
  if (/^[xuU]./.test(code)) return ascii(Number.parseInt(code.slice(1), 16));
  if (code === 'c' || code === 'x') return 'rest';
  if (code === 'e' || code === 'E') return '\x1b';
  if (`'"?`.includes(code) && style !== 'echo') return code;
  return SIMPLE[code] ?? `\\${code}`;
}
