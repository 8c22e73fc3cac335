import type { Conduct } from '../conduct.ts';
import type { Surroundings } from '../spec.ts';
import { concat, isKnown, type UnknownWord, type Word } from '../word.ts';
import { Evaluator } from './evaluator.ts';
import { Host, type Launch } from './host.ts';
import type { Language } from './language.ts';
import { assign, block, text, Unreadable, variable } from './tree.ts';
import { isOpaque } from './value.ts';

const BASE_STEPS = 50_000;
const STEPS_PER_CHARACTER = 8;

/** Stands for the unknown piece with this index: a name in each language, and plain text inside a string. */
const GAP = /unknown_piece_(\d+)_/;

export interface InlineProgram extends Launch {
  readonly language: Language;
  readonly code: Word;
  /** Variables that the command line sets. */
  readonly variables?: ReadonlyMap<string, Word>;
}

/** Adds what the code spells out to the conduct, and holds the interpreter to that unless it is open. */
export function followInlineCode(program: InlineProgram, conduct: Conduct, surroundings: Surroundings): void {
  if (conduct.scope !== 'open') conduct.scope = 'inline';
  const { code } = program;
  const host = new Host(conduct, surroundings, program);
  const gaps = new Gaps();
  if (!isKnown(code) && code.pieces.some((piece) => typeof piece !== 'string' && !/^(name|number)$/.test(piece.fits))) {
    conduct.holes.push('inline code is not known in full');
    conduct.harmless = false;
    if (isOpaque(code)) return;
  }
  try {
    const source = gaps.fill(code);
    const presets = [...(program.variables ?? [])].map(([name, value]) =>
      assign(variable(name), text(gaps.fill(value))),
    );
    const maxSteps = BASE_STEPS + STEPS_PER_CHARACTER * source.length;
    const evaluator = new Evaluator(program.language, host, maxSteps, (literal) => gaps.restore(literal));
    evaluator.runProgram(block([...presets, program.language.parse(source)]));
  } catch (error) {
    // The parsers recurse, so nesting far past the evaluator's limit ends in a stack overflow.
    if (!(error instanceof Unreadable || error instanceof RangeError)) throw error;
    if (conduct.holes.length === 0) host.hole(error instanceof Unreadable ? error.message : 'is nested too deeply');
  }
  host.finish();
}

/** Lets code be parsed although the shell puts unknown text into it. */
class Gaps {
  private readonly unknown: UnknownWord[] = [];

  fill(word: Word): string {
    if (isKnown(word)) return word;
    const texts = word.pieces.map((piece) => {
      if (typeof piece === 'string') return piece;
      return `unknown_piece_${this.unknown.push({ ...word, pieces: [piece], splits: false }) - 1}_`;
    });
    return texts.join('');
  }

  restore(literal: string): Word {
    if (this.unknown.length === 0) return literal;
    const parts = literal.split(GAP);
    return concat(...parts.map((part, index) => (index % 2 === 0 ? part : (this.unknown[Number(part)] ?? part))));
  }
}
