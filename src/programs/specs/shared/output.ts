import { concat, isKnown, type Piece, type Word } from '../../word.ts';

/** The output of a program that prints one line, or fails and prints none. The line's last gap keeps that fact. */
export function lineUnlessItFails(line: Word): Word {
  if (isKnown(line)) return `${line}\n`;
  const last = line.pieces.findLastIndex((piece) => typeof piece !== 'string');
  const inOutput = { before: lengthOf(line.pieces.slice(0, last)), after: lengthOf(line.pieces.slice(last + 1)) };
  const pieces = line.pieces.map((piece, at) =>
    at === last && typeof piece !== 'string' ? { ...piece, inOutput } : piece,
  );
  return concat({ ...line, pieces }, '\n');
}

function lengthOf(pieces: readonly Piece[]): number {
  return pieces.reduce((length, piece) => length + (typeof piece === 'string' ? piece.length : 1), 0);
}
