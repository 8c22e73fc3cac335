import { concat, isKnown, type Word } from '../../programs/word.ts';
import type { Shell } from '../shell.ts';
import { sameWord } from '../state/word-summary.ts';

// Unicode reserves these two for a program's own use.
const OPEN = '\ufdd0';
const MARK = /\ufdd0(\d+)\ufdd1/;

/** Partly known code as text that can be parsed: each gap becomes a mark, which expansion turns back into a gap. */
export function withPlaceholders(shell: Shell, code: Word): string {
  if (isKnown(code)) return code;
  const { placeholders, budget } = shell.session;
  return code.pieces
    .map((piece) => {
      if (typeof piece === 'string') return piece;
      const gap = { ...code, pieces: [piece], splits: false };
      budget.spend(placeholders.length >> 6);
      const known = placeholders.findIndex((other) => sameWord(other, gap));
      return `${OPEN}${known >= 0 ? known : placeholders.push(gap) - 1}\ufdd1`;
    })
    .join('');
}

export function hasPlaceholder(shell: Shell, text: string): boolean {
  return shell.session.placeholders.length > 0 && text.includes(OPEN);
}

export function withoutPlaceholders(shell: Shell, text: string): Word {
  if (!hasPlaceholder(shell, text)) return text;
  const { placeholders } = shell.session;
  return concat(...text.split(MARK).map((part, at) => (at % 2 === 0 ? part : (placeholders[Number(part)] ?? part))));
}

/** True when no gap can hold anything that the shell would read as syntax. */
export function hasOnlyInertGaps(code: Word): boolean {
  return (
    isKnown(code) ||
    code.pieces.every((piece) => typeof piece === 'string' || piece.fits === 'number' || piece.fits === 'name')
  );
}
