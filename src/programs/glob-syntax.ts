export type GlobToken = { readonly source: string } & (
  | { readonly kind: 'literal'; readonly text: string }
  | { readonly kind: 'star' }
  | { readonly kind: 'any' }
  /** `**`, and the slash after it if there is one. */
  | { readonly kind: 'globstar'; readonly slash: boolean }
  | { readonly kind: 'set'; readonly includes: (character: string) => boolean }
  | { readonly kind: 'group'; readonly operator: string; readonly branches: readonly (readonly GlobToken[])[] }
);

const MAX_GROUP_DEPTH = 4;
const BRACKET = /\[[!^]?(?:\]|(?!\]))(?:\[:\w+:\]|\\.|[^\]\\]){0,256}\]/sy;
const MEMBER = /\[:(\w+):\]|\\?(.)(?:-\\?(.))?/gsu;
/** Functions, because building a Unicode class takes long enough to show in a cold start. */
const CLASSES: Readonly<Record<string, () => RegExp>> = {
  alnum: () => /[\p{L}\d]/u,
  alpha: () => /\p{L}/u,
  ascii: () => /\p{ASCII}/u,
  blank: () => /[ \t]/,
  cntrl: () => /\p{Cc}/u,
  digit: () => /\d/,
  graph: () => /[^\p{Cc}\s]/u,
  lower: () => /\p{Ll}/u,
  print: () => /\P{Cc}/u,
  punct: () => /[\p{P}\p{S}]/u,
  space: () => /\s/,
  upper: () => /\p{Lu}/u,
  word: () => /\w/,
  xdigit: () => /[\da-f]/i,
};

export function escapeGlob(text: string): string {
  return text.replace(/[\\*?[\]()|!^@+-]/g, '\\$&');
}

export function unescapeGlob(pattern: string): string {
  return pattern.replace(/\\(.)/gs, '$1');
}

/** Bash's pattern syntax, extended globs included. A backslash quotes the next character. */
export function parseGlob(pattern: string, depth = 0): GlobToken[] {
  const tokens: GlobToken[] = [];
  let literalStart = 0;
  const endLiteral = (end: number): void => {
    const source = pattern.slice(literalStart, end);
    if (source !== '') tokens.push({ kind: 'literal', text: unescapeGlob(source), source });
  };
  for (let at = 0; at < pattern.length; ) {
    const token = wildcardAt(pattern, at, depth);
    if (token) {
      endLiteral(at);
      tokens.push(token);
      at += token.source.length;
      literalStart = at;
    } else {
      at += pattern[at] === '\\' ? 2 : 1;
    }
  }
  endLiteral(pattern.length);
  return tokens;
}

function wildcardAt(pattern: string, at: number, depth: number): GlobToken | undefined {
  const character = pattern.charAt(at);
  const opensGroup = pattern[at + 1] === '(' && '?*+@!'.includes(character) && depth < MAX_GROUP_DEPTH;
  const group = opensGroup ? groupAt(pattern, at, depth) : undefined;
  if (group) return group;
  if (character === '?') return { kind: 'any', source: '?' };
  if (character === '[') return setAt(pattern, at);
  if (character !== '*') return undefined;
  if (pattern[at + 1] !== '*' || pattern[at + 2] === '(') return { kind: 'star', source: '*' };
  const slash = pattern[at + 2] === '/';
  return { kind: 'globstar', slash, source: slash ? '**/' : '**' };
}

function setAt(pattern: string, at: number): GlobToken | undefined {
  BRACKET.lastIndex = at;
  const source = BRACKET.exec(pattern)?.[0];
  if (!source) return undefined;
  const negated = source.length > 3 && (source[1] === '!' || source[1] === '^');
  const members = [...source.slice(negated ? 2 : 1, -1).matchAll(MEMBER)];
  const includes = (character: string): boolean =>
    negated !==
    members.some(([, name, low = '', high = low]) =>
      name ? Object.hasOwn(CLASSES, name) && CLASSES[name]?.().test(character) : low <= character && character <= high,
    );
  return { kind: 'set', includes, source };
}

function groupAt(pattern: string, start: number, depth: number): GlobToken | undefined {
  const branches: string[] = [];
  let branchStart = start + 2;
  for (let at = branchStart, open = 1; at < Math.min(pattern.length, start + 4096); at++) {
    const character = pattern[at];
    if (character === '\\') at++;
    else if (character === '(') open++;
    else if (character === ')' && open > 1) open--;
    else if (character === ')' || (character === '|' && open === 1)) {
      branches.push(pattern.slice(branchStart, at));
      branchStart = at + 1;
      if (character === '|') continue;
      return {
        kind: 'group',
        operator: pattern.charAt(start),
        branches: branches.map((branch) => parseGlob(branch, depth + 1)),
        source: pattern.slice(start, at + 1),
      };
    }
  }
  return undefined;
}
