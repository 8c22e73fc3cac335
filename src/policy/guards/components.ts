import { matchesGlob } from '../../programs/glob.ts';
import { appendPiece, type Cause, isKnown, type Piece, type Word } from '../../programs/word.ts';
import type { Match } from './guard.ts';

/** One name of a path: its text, or what is known of it. */
export type Component = string | Wildcard;

export type Names = readonly Component[];

export interface Wildcard {
  /** `glob` is written out; `fresh` is a name that `mktemp` made up; `unknown` has a value that cannot be known. */
  readonly kind: 'glob' | 'fresh' | 'unknown';
  /** A Bash pattern that the name fits. */
  readonly pattern: string;
  /** The known text at either end. */
  readonly lead: string;
  readonly tail: string;
  /** It may stand for several names. */
  readonly deep: boolean;
  /** It may stand for no name at all. */
  readonly optional: boolean;
}

/** The names of a path, from the root or from wherever its first unknown value leads. */
export function splitPath(path: Word): Component[] {
  if (isKnown(path)) return path.match(/[^/]+/g) ?? [];
  const groups: Piece[][] = [[]];
  for (const piece of path.pieces) {
    const parts = typeof piece === 'string' ? piece.split('/') : [piece];
    parts.forEach((part, index) => {
      if (index > 0) groups.push([]);
      appendPiece(groups.at(-1) as Piece[], part);
    });
  }
  const components: Component[] = [];
  for (const pieces of path.why === 'input' ? groups.flatMap(splitFoundName) : groups) {
    const component = componentOf(pieces, path.why);
    if (component === '..') climb(components);
    else if (component !== '' && component !== '.') components.push(component);
  }
  return components;
}

/** One name of a place, in which `*`, `?` and `[…]` are wildcards and `**` is any number of names. */
export function parseComponent(pattern: string): Component {
  const parts = pattern.split(/\[[^\]]*\]|[*?]/);
  if (parts.length === 1) return pattern;
  const deep = pattern === '**';
  return { kind: 'glob', pattern, lead: parts[0] ?? '', tail: parts.at(-1) ?? '', deep, optional: deep };
}

/** Whether a name of a path is, or selects, a name of a place. */
export function fitsComponent(name: Component, wanted: Component): Match {
  if (typeof name === 'string') {
    if (typeof wanted === 'string') return name === wanted ? 'yes' : 'no';
    if (!name.startsWith(wanted.lead) || !name.endsWith(wanted.tail)) return 'no';
    return wanted.pattern === '*' || matchesGlob(wanted.pattern, name) ? 'yes' : 'no';
  }
  const hidden = (typeof wanted === 'string' ? wanted : wanted.lead).startsWith('.');
  if (name.kind === 'glob' && hidden && !name.lead.startsWith('.')) return 'no';
  if (typeof wanted === 'string') {
    if (name.kind === 'fresh' || !wanted.startsWith(name.lead) || !wanted.endsWith(name.tail)) return 'no';
    if (!matchesGlob(name.pattern, wanted)) return 'no';
    return name.kind === 'glob' ? 'yes' : 'maybe';
  }
  if (wanted.pattern === '*' || matchesGlob(wanted.pattern, `${name.lead}\0${name.tail}`)) return 'yes';
  const leadsAgree = name.lead.startsWith(wanted.lead) || wanted.lead.startsWith(name.lead);
  const tailsAgree = name.tail.endsWith(wanted.tail) || wanted.tail.endsWith(name.tail);
  return name.kind !== 'fresh' && leadsAgree && tailsAgree ? 'maybe' : 'no';
}

/** How many of the first names are plain text. */
export function knownLength(names: Names): number {
  let length = 0;
  while (length < names.length && typeof names[length] === 'string') length++;
  return length;
}

export function isDeep(name: Component): boolean {
  return typeof name !== 'string' && name.deep;
}

/** `*`, `.*` and their like, which take a directory's entries whatever they are called. */
export function selectsAll(name: Component | undefined): boolean {
  return typeof name === 'object' && name.kind === 'glob' && /^\.?(\?|\[[!^]\.\])*\*+$/.test(name.pattern);
}

/** What `find .` or `find ..` fills in after its start path is a path below it. */
function splitFoundName(pieces: Piece[]): Piece[][] {
  return pieces[0] === '.' || pieces[0] === '..' ? [pieces.slice(0, 1), pieces.slice(1)] : [pieces];
}

function componentOf(pieces: readonly Piece[], why: Cause): Component {
  const gaps = pieces.filter((piece) => typeof piece !== 'string');
  const lead = typeof pieces[0] === 'string' ? pieces[0] : '';
  if (gaps.length === 0) return lead;
  const last = pieces.at(-1);
  const tail = typeof last === 'string' ? last : '';
  const pattern = pieces.map(patternOf).join('');
  if (why === 'temp' && gaps.some((gap) => gap.fits === 'name')) {
    return { kind: 'fresh', pattern, lead, tail, deep: false, optional: false };
  }
  if (gaps.every((gap) => gap.fits === 'glob')) {
    return { kind: 'glob', pattern, lead, tail, deep: pattern === '**', optional: pattern === '**' };
  }
  const deep = gaps.some((gap) => gap.fits === 'text' || gap.fits === 'words');
  // What `find` or `xargs` fills in is never empty, as a variable can be.
  const optional = deep && why !== 'input' && gaps.length === pieces.length;
  return { kind: 'unknown', pattern, lead, tail, deep, optional };
}

function patternOf(piece: Piece): string {
  if (typeof piece === 'string') return piece.replace(/[\\*?[(]/g, '\\$&');
  if (piece.fits === 'glob') return piece.glob;
  return piece.fits === 'number' ? '*[0-9]' : '*';
}

const ANYWHERE: Wildcard = { kind: 'unknown', pattern: '*', lead: '', tail: '', deep: true, optional: true };

function climb(components: Component[]): void {
  const left = components.pop();
  if (typeof left === 'object' && left.deep) components.push(ANYWHERE);
}
