import { isKnown, leadingText, splitAssignment, type Word } from '../../word.ts';

interface Assignments {
  readonly env: Record<string, Word | undefined>;
  /** Some have names that are not known. */
  readonly extended: boolean;
  readonly command: readonly Word[];
}

/** Parts `NAME=value` words from the command after them. A list, as in `env $(cat .env) cmd`, is taken for more. */
export function takeAssignments(words: readonly Word[]): Assignments {
  const env: Record<string, Word | undefined> = Object.create(null);
  let extended = false;
  let next = 0;
  for (const word of words) {
    const assignment = splitAssignment(word);
    if (assignment) env[assignment[0]] = assignment[1];
    else if (holdsAssignments(word, words[next + 1])) extended = true;
    else break;
    next++;
  }
  return { env, extended, command: words.slice(next) };
}

function holdsAssignments(word: Word, following: Word | undefined): boolean {
  if (isKnown(word)) return false;
  if (word.pieces.some((piece) => typeof piece === 'string' && piece.includes('='))) return true;
  return word.splits && word.why !== 'glob' && following !== undefined && !leadingText(following).startsWith('-');
}
