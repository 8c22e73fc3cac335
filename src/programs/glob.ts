import { type GlobToken, parseGlob } from './glob-syntax.ts';

/** Offsets into a text, ascending. Matching moves a whole set at once, so no pattern takes exponential time. */
export type Offsets = readonly number[];

export interface GlobMode {
  /** Characters that no wildcard matches. */
  readonly barriers: string;
  /** A wildcard does not match a dot that starts a file name. */
  readonly hidesDotFiles?: boolean;
}

const SPECIAL = /[*?[(\\]/;
const TEXT_MODE: GlobMode = { barriers: '' };
const PATH_MODE: GlobMode = { barriers: '/' };

/** A Bash pattern against a whole text: `*` crosses `/`. */
export function matchesGlob(pattern: string, text: string): boolean {
  if (!SPECIAL.test(pattern)) return pattern === text;
  return globEnds(parseGlob(pattern), text, [0]).at(-1) === text.length;
}

/** A pattern against a whole path: `*` stays in one component, and `**` crosses any number. */
export function matchesPathGlob(pattern: string, path: string): boolean {
  return globEnds(parseGlob(pattern), path, [0], PATH_MODE).at(-1) === path.length;
}

/** Where a match that begins at one of `starts` can end. */
export function globEnds(tokens: readonly GlobToken[], text: string, starts: Offsets, mode = TEXT_MODE): Offsets {
  let offsets = starts;
  for (const token of tokens) {
    if (offsets.length === 0) break;
    offsets = tokenEnds(token, text, offsets, mode);
  }
  return offsets;
}

export function literalEnds(literal: string, text: string, starts: Offsets): Offsets {
  const ends: number[] = [];
  for (const start of starts) if (text.startsWith(literal, start)) ends.push(start + literal.length);
  return ends;
}

/** Ends of a run of zero or more characters that are not `barriers`. */
export function runEnds(text: string, starts: Offsets, barriers: string): Offsets {
  const ends: number[] = [];
  let at = -1;
  for (const start of starts) {
    if (start <= at) continue;
    for (at = start; at < text.length && !barriers.includes(text.charAt(at)); at++) ends.push(at);
    ends.push(at);
  }
  return ends;
}

export function unite(left: Offsets, right: Offsets): Offsets {
  if (left.length === 0 || right.length === 0) return left.length === 0 ? right : left;
  const all: number[] = [];
  let at = 0;
  for (const offset of left) {
    for (; at < right.length && (right[at] as number) <= offset; at++)
      if (right[at] !== offset) all.push(right[at] as number);
    all.push(offset);
  }
  return all.concat(right.slice(at));
}

function tokenEnds(token: GlobToken, text: string, all: Offsets, mode: GlobMode): Offsets {
  if (token.kind === 'literal') return literalEnds(token.text, text, all);
  if (token.kind === 'group') return groupEnds(token, text, all, mode);
  const starts = mode.hidesDotFiles ? all.filter((at) => !startsDotFile(text, at)) : all;
  switch (token.kind) {
    case 'star':
      return runEnds(text, starts, mode.barriers);
    case 'globstar': {
      const ends = runEnds(text, starts, mode.barriers.replace('/', ''));
      return token.slash ? unite(mode.barriers ? all : [], literalEnds('/', text, ends)) : ends;
    }
    default:
      return starts.flatMap((at) => {
        if (at >= text.length) return [];
        const character = String.fromCodePoint(text.codePointAt(at) ?? 0);
        const fits = !mode.barriers.includes(character) && (token.kind === 'any' || token.includes(character));
        return fits ? [at + character.length] : [];
      });
  }
}

function startsDotFile(text: string, at: number): boolean {
  return text[at] === '.' && (at === 0 || text[at - 1] === '/' || text[at - 1] === '\0');
}

function groupEnds(group: GlobToken & { kind: 'group' }, text: string, starts: Offsets, mode: GlobMode): Offsets {
  const once = (from: Offsets): Offsets =>
    group.branches.reduce<Offsets>((ends, branch) => unite(ends, globEnds(branch, text, from, mode)), []);
  if (group.operator === '@') return once(starts);
  if (group.operator === '?') return unite(starts, once(starts));
  if (group.operator === '!') {
    return starts.reduce<Offsets>((ends, start) => {
      const excluded = new Set(once([start]));
      const others = runEnds(text, [start], mode.barriers).filter((end) => !excluded.has(end));
      return unite(ends, others);
    }, []);
  }
  const reached = new Set(group.operator === '*' ? starts : []);
  for (let fresh = starts; fresh.length > 0; ) {
    fresh = once(fresh).filter((end) => !reached.has(end));
    for (const end of fresh) reached.add(end);
  }
  return [...reached].sort((a, b) => a - b);
}
