import type { Surroundings } from '../../spec.ts';
import { concat, type Word } from '../../word.ts';

const ESCAPES: Readonly<Record<string, string>> = { f: '\f', n: '\n', r: '\r', t: '\t', v: '\v', _: ' ' };

/** The words of `env -S`. The syntax is in the coreutils manual, under "-S/--split-string syntax". */
export function splitString(text: string, surroundings: Surroundings): Word[] {
  const words: Word[] = [];
  let parts: Word[] = [];
  let quote = '';
  const endWord = (): void => {
    if (parts.length > 0) words.push(concat(...parts));
    parts = [];
  };
  for (const [token, variable] of text.matchAll(/\$\{(\w+)\}|\\.|./gs)) {
    if (token === quote || (!quote && (token === '"' || token === "'"))) {
      quote = quote ? '' : token;
      parts.push('');
    } else if (quote === "'") parts.push(token === "\\'" || token === '\\\\' ? token.charAt(1) : token);
    else if (!quote && (token === '\\c' || (token === '#' && parts.length === 0))) break;
    else if (!quote && (token === '\\_' || token.trim() === '')) endWord();
    else if (token.startsWith('\\')) parts.push(ESCAPES[token.charAt(1)] ?? token.charAt(1));
    else if (variable === undefined) parts.push(token);
    else if (surroundings.env(variable) !== undefined) parts.push(surroundings.env(variable) as Word);
  }
  endWord();
  return words;
}
