import type { Word as WordNode, WordPart } from 'unbash';
import { LIMITS } from '../limits.ts';

/** Text in which `hidden[i]` says that character `i` is quoted or inside an expansion. */
interface Masked {
  readonly text: string;
  readonly hidden: readonly boolean[];
}

export interface BraceExpansion {
  /** Source text of each word: Bash expands braces before it reads anything else. */
  readonly texts: readonly string[];
  /** A long run of numbers was replaced by `numberMark`, so each text stands for many words. */
  readonly abridged: boolean;
}

const MAX_BRACES = 256;
class TooManyWords extends Error {}

/** `undefined` when the word has no braces to expand. */
export function expandBraces(word: WordNode, numberMark: () => string): BraceExpansion | 'too-many' | undefined {
  const hidden = new Array<boolean>(word.text.length).fill(false);
  hideParts(word.parts ?? [], word.pos, hidden);
  for (let at = 0; at < word.text.length; at++) {
    if (word.text[at] === '\\' && !hidden[at]) hidden.fill(true, at, ++at + 1);
  }
  hideUnclosedExpansions(word.text, hidden);
  const expander = new Expander({ text: word.text, hidden }, numberMark);
  try {
    const texts = expander.expand(0, word.text.length, 0);
    return texts.length === 1 && texts[0] === word.text ? undefined : { texts, abridged: expander.abridged };
  } catch (error) {
    if (error instanceof TooManyWords) return 'too-many';
    throw error;
  }
}

function hideParts(parts: readonly WordPart[], offset: number, hidden: boolean[]): void {
  for (const part of parts) {
    if (part.type === 'BraceExpansion' || part.type === 'Glob' || part.type === 'ExtendedGlob') {
      hideParts(part.parts ?? [], offset, hidden);
    } else if (part.type !== 'Literal') {
      hidden.fill(true, part.pos - offset, part.end - offset);
    }
  }
}

/** `${x-{a}` ends at its first `}`, but brace expansion counts braces and so skips further. */
function hideUnclosedExpansions(text: string, hidden: boolean[]): void {
  let open = 0;
  for (let at = 0; at < text.length; at++) {
    if (open > 0) hidden[at] = true;
    if (text[at] === '{' && (open > 0 || (text[at - 1] === '$' && hidden[at]))) open++;
    else if (text[at] === '}' && open > 0) open--;
  }
}

class Expander {
  abridged = false;
  /** Each `{` that is closed, with its top-level commas and then its `}`. */
  private readonly groups = new Map<number, number[]>();

  constructor(
    private readonly word: Masked,
    private readonly numberMark: () => string,
  ) {
    const open: number[][] = [];
    for (let at = 0; at < word.text.length; at++) {
      const character = word.hidden[at] ? '' : word.text[at];
      if (character === '{') open.push([at]);
      else if (character === ',' || character === '}') open.at(-1)?.push(at);
      const [start, ...marks] = (character === '}' && open.pop()) || [];
      if (start !== undefined) this.groups.set(start, marks);
    }
  }

  expand(start: number, end: number, depth: number): string[] {
    if (depth > MAX_BRACES) throw new TooManyWords();
    const { text } = this.word;
    for (let at = start; at < end; at++) {
      const marks = this.groups.get(at);
      const close = marks?.at(-1);
      if (!marks || close === undefined) continue;
      const middles =
        marks.length > 1
          ? marks.flatMap((mark, index) => this.expand((marks[index - 1] ?? at) + 1, mark, depth + 1))
          : this.sequence(at + 1, close);
      if (!middles) continue;
      const tails = this.expand(close + 1, end, depth + 1);
      const count = middles.length * tails.length;
      if (count > LIMITS.braceWords || count * (end - start) > LIMITS.valueLength) throw new TooManyWords();
      return middles.flatMap((middle) => tails.map((tail) => text.slice(start, at) + middle + tail));
    }
    return [text.slice(start, end)];
  }

  private sequence(start: number, end: number): string[] | undefined {
    const body = end - start > 64 ? '' : this.word.text.slice(start, end);
    const match =
      /^([-+]?\d+)\.\.([-+]?\d+)(?:\.\.([-+]?\d+))?$/.exec(body) ??
      /^([a-z])\.\.([a-z])(?:\.\.([-+]?\d+))?$/i.exec(body);
    if (!match) return undefined;
    const [, first = '', last = '', step = '1'] = match;
    const isLetters = /[a-z]/i.test(first);
    const [from, to] = isLetters ? [first.charCodeAt(0), last.charCodeAt(0)] : [Number(first), Number(last)];
    const stride = (Math.abs(Number(step)) || 1) * (to < from ? -1 : 1);
    const length = Math.floor((to - from) / stride) + 1;
    if (length > LIMITS.braceWords || !Number.isSafeInteger(Math.abs(from) + Math.abs(to))) {
      this.abridged = true;
      return [this.numberMark()];
    }
    const width = /^-?0\d/.test(first) || /^-?0\d/.test(last) ? Math.max(first.length, last.length) : 0;
    return Array.from({ length }, (_, index) => {
      const value = from + index * stride;
      if (isLetters)
        return String.fromCharCode(value)
          .replace(/[`[\]]/, '\\$&')
          .replace(/^\\$/, "''");
      return value < 0 ? `-${String(-value).padStart(width - 1, '0')}` : String(value).padStart(width, '0');
    });
  }
}
