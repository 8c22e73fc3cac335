import { type Gap, isKnown, joinWords, type Piece, type Word } from '../programs/word.ts';

/** Past this many, the programs are taken to have failed all together or not at all. */
const MAX_SEPARATE_FAILURES = 4;

/** Fits an empty argument, and also none, which is what an unquoted expansion leaves. */
const NOTHING: Word = { why: 'substitution', pieces: [''], splits: true, from: [] };

/** What predicted words become if programs whose output they hold, such as `mktemp`, fail and print nothing. */
export function* afterFailures(argv: readonly Word[]): Generator<Word[]> {
  const gaps = [...new Set(argv.flatMap((word) => (isKnown(word) ? [] : word.pieces.filter(isInOutput))))];
  for (const failed of gaps.length > MAX_SEPARATE_FAILURES ? [gaps] : nonEmptySubsets(gaps)) {
    const lost = new Set<Piece>(failed);
    yield argv.map((word) => withoutOutputs(word, lost));
  }
}

function isInOutput(piece: Piece): piece is Gap {
  return typeof piece !== 'string' && piece.inOutput !== undefined;
}

function nonEmptySubsets(gaps: readonly Gap[]): Gap[][] {
  return Array.from({ length: 2 ** gaps.length - 1 }, (_, index) =>
    gaps.filter((_gap, bit) => (index + 1) & (1 << bit)),
  );
}

function withoutOutputs(word: Word, lost: ReadonlySet<Piece>): Word {
  if (isKnown(word) || !word.pieces.some((piece) => lost.has(piece))) return word;
  const units = word.pieces.flatMap((piece): Piece[] => (typeof piece === 'string' ? piece.split('') : [piece]));
  const kept = units.slice();
  for (const [at, unit] of units.entries()) {
    const extent = typeof unit !== 'string' && lost.has(unit) ? unit.inOutput : undefined;
    if (extent) kept.fill('', Math.max(0, at - extent.before), at + 1 + extent.after);
  }
  const rest = joinWords(
    kept.map((unit) => (typeof unit === 'string' ? unit : { ...word, pieces: [unit] })),
    '',
  );
  return rest === '' ? NOTHING : rest;
}
