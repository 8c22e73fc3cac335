import { escapeGlob, parseGlob } from '../../programs/glob-syntax.ts';
import {
  ANY_TEXT,
  ANY_WORDS,
  appendPiece,
  crossesArguments,
  type Gap,
  isKnown,
  isPlainText,
  type Piece,
  type UnknownWord,
  unknownWords,
  type Word,
} from '../../programs/word.ts';
import type { Shell } from '../shell.ts';
import { isOn } from '../state/options.ts';
import { readScalar } from '../state/read-variable.ts';
import { allSources, sameWord } from '../state/word-summary.ts';
import type { Segment } from './segments.ts';

export const DEFAULT_IFS = ' \t\n';
const WILDCARD = /[*?[]|[+@!]\(/;

/** Text that is, or is not, subject to pathname expansion; or a gap. */
type Chunk = { readonly text: string; readonly mode: Segment['mode'] } | Gap;

/** Word splitting and pathname expansion. A pattern stays a pattern: the files may change before it is used. */
export function segmentsToFields(shell: Shell, segments: readonly Segment[], fields: Word[]): void {
  const isSplit = segments.some(({ mode, value }) => mode === 'split' && value !== '');
  const separators = isSplit ? (readScalar(shell, 'IFS') ?? DEFAULT_IFS) : DEFAULT_IFS;
  const isUnsure = (segment: Segment): boolean => segment.mode === 'split' && !isKnown(segment.value);
  if (!isPlainText(separators) || (/[^ \t\n]/.test(separators) && segments.some(isUnsure))) {
    const values = segments.map(({ value }) => value);
    fields.push(unknownWords(values.find((value) => typeof value === 'object')?.why ?? 'variable', allSources(values)));
    return;
  }
  const splitter = new FieldSplitter(shell, separators, fields);
  for (const segment of segments) splitter.add(segment);
  splitter.endField();
}

class FieldSplitter {
  private chunks: Chunk[] = [];
  private unknowns: UnknownWord[] = [];
  /** The last field ended at white space, which a following delimiter belongs to. */
  private afterBlank = false;

  constructor(
    private readonly shell: Shell,
    private readonly separators: string,
    private readonly fields: Word[],
  ) {}

  add({ value, mode }: Segment): void {
    if (mode === 'break') {
      this.endField();
      return;
    }
    if (isKnown(value)) {
      this.addText(value, mode);
      return;
    }
    if (mode !== 'quoted' && value.splits && !crossesArguments(value)) {
      this.add({ value: unknownWords(value.why, value.from), mode });
      return;
    }
    for (const piece of value.pieces) {
      if (typeof piece === 'string') {
        this.addText(piece, mode);
        continue;
      }
      const staysWhole = mode === 'quoted' || piece.fits === 'number' || piece.fits === 'name' || 'unbroken' in piece;
      this.chunks.push(staysWhole ? piece : ANY_WORDS);
      this.unknowns.push(value);
    }
  }

  endField(): void {
    if (this.chunks.length > 0) this.fields.push(this.finish());
    this.chunks = [];
    this.unknowns = [];
  }

  private addText(text: string, mode: Segment['mode']): void {
    if (mode !== 'split') {
      if (mode === 'quoted' || text !== '') this.chunks.push({ text, mode });
      return;
    }
    let start = 0;
    for (let at = 0; at <= text.length; at++) {
      const character = text[at];
      if (character !== undefined && !this.separators.includes(character)) continue;
      if (at > start) this.chunks.push({ text: text.slice(start, at), mode });
      start = at + 1;
      if (character === undefined) break;
      const isBlank = DEFAULT_IFS.includes(character);
      const hadField = this.chunks.length > 0;
      if (!isBlank && !hadField && !this.afterBlank) this.fields.push('');
      this.afterBlank = isBlank && (hadField || this.afterBlank);
      this.endField();
    }
  }

  private finish(): Word {
    const { chunks, unknowns } = this;
    const hasWildcard = chunks.some((chunk) => 'text' in chunk && chunk.mode !== 'quoted' && WILDCARD.test(chunk.text));
    const plain: Piece[] = [];
    for (const chunk of chunks) appendPiece(plain, 'text' in chunk ? chunk.text : chunk);
    const pattern = hasWildcard && !isOn(this.shell, 'noglob') ? patternPieces(this.shell, chunks) : undefined;
    const pieces = pattern ?? plain;
    if (pieces.every((piece) => typeof piece === 'string')) return pieces.join('');
    const several = unknowns.find((word) => word.splits && !crossesArguments(word));
    // Text around a list of files touches only its first and last.
    if (several && !sameWord(several, { ...several, pieces })) return unknownWords(several.why, allSources(unknowns));
    const splits = pattern !== undefined || several !== undefined || pieces.includes(ANY_WORDS);
    return { why: unknowns[0]?.why ?? 'glob', pieces, splits, from: allSources(unknowns) };
  }
}

/** The field as a file name pattern; `undefined` when it turns out to have no wildcard. */
function patternPieces(shell: Shell, chunks: readonly Chunk[]): Piece[] | undefined {
  const gaps = chunks.filter((chunk) => 'fits' in chunk);
  const pattern = chunks
    .map((chunk) => ('fits' in chunk ? '\0' : chunk.mode === 'quoted' ? escapeGlob(chunk.text) : chunk.text))
    .join('');
  const tokens = parseGlob(pattern);
  const hasExpandedBackslash = chunks.some(
    (chunk) => 'text' in chunk && chunk.mode === 'split' && chunk.text.includes('\\'),
  );
  if (tokens.every(({ kind }) => kind === 'literal')) return undefined;
  const hasUnsureWildcard = tokens.some(
    ({ kind, source }) => kind !== 'literal' && kind !== 'globstar' && /[\0/]/.test(source),
  );
  // Bash drops some of the doubled slashes that follow a wildcard.
  const hasDoubledSlash = /[*?[].*\/\//s.test(pattern.slice(0, 4096));
  if (hasExpandedBackslash || hasUnsureWildcard || hasDoubledSlash || isOn(shell, 'nocaseglob')) return [ANY_TEXT];

  const dots = isOn(shell, 'dotglob') || undefined;
  const pieces: Piece[] = [];
  for (const token of tokens) {
    if (token.kind === 'literal') {
      token.text.split('\0').forEach((text, at) => {
        if (at > 0) pieces.push(gaps.shift() ?? ANY_TEXT);
        appendPiece(pieces, text);
      });
    } else if (token.kind === 'globstar' && !isOn(shell, 'globstar')) {
      pieces.push({ fits: 'glob', glob: '*', dots }, { fits: 'glob', glob: '*', dots });
      appendPiece(pieces, token.slash ? '/' : '');
    } else {
      pieces.push({ fits: 'glob', glob: token.source, dots });
    }
  }
  return pieces;
}
