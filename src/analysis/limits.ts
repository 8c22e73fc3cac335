/** Work is bounded by counts, never by the clock, so that an answer is the same on every machine. */
export const LIMITS = {
  /** Characters of source, and of one script file. */
  sourceLength: 16 * 1024 * 1024,
  scriptLength: 2 * 1024 * 1024,
  /** Characters in one value; a longer one becomes unknown. */
  valueLength: 32 * 1024 * 1024,
  /** Commands, substitutions and code strings inside one another. */
  nesting: 200,
  /** Calls of one function inside itself that are followed one by one; deeper ones are summed up. */
  recursion: 3,
  /** Words from one brace expansion. A longer run of numbers is kept as a pattern. */
  braceWords: 4096,
  /** Elements of one array that are kept apart. */
  arrayLength: 2048,
  /** Values that one variable can hold at once, and combinations of them tried for one command. */
  alternatives: 16,
  combinations: 64,
  coarseCombinations: 4,
  /** Invocations that one value names as its sources. More are gathered behind one. */
  sources: 32,
  /** Stretches of text and gaps in one value; past that only its start is kept. */
  pieces: 48,
  /** Passes over nested `for` loops that are walked one by one, multiplied together. */
  unrolling: 512,
  /** Characters in a text that a pattern is applied to. */
  patternSubject: 4096,
  /** Steps granted at the start, for each character of code, and to a script file after its first hole. */
  baseSteps: 60_000,
  stepsPerCharacter: 2,
  stepsAfterHole: 3000,
  maxSteps: 3_000_000,
  invocations: 200_000,
} as const;

export class LimitReached extends Error {}

/** Counts steps. When half are spent the walk turns coarse, which is cheaper and less exact. */
export class Budget {
  private spent = 0;
  private granted: number = LIMITS.baseSteps;
  private ceiling: number = LIMITS.maxSteps;

  get isLow(): boolean {
    return this.spent * 2 > this.granted;
  }

  grantFor(code: string): void {
    this.granted += code.length * LIMITS.stepsPerCharacter;
  }

  spend(steps = 1): void {
    this.spent += steps;
    if (this.spent > this.granted || this.spent > this.ceiling)
      throw new LimitReached('it takes too many steps to follow');
  }

  /** Runs the walk of a file, which may use a part of what is left but never all of it. */
  forFile<T>(code: string, walk: () => T): T {
    const ceiling = this.ceiling;
    const share = (this.granted - this.spent) / 4 + code.length * LIMITS.stepsPerCharacter;
    this.ceiling = Math.min(ceiling, this.spent + share);
    try {
      return walk();
    } finally {
      this.ceiling = ceiling;
    }
  }

  /** A file with a hole is open whatever follows, so the rest of it is worth little. */
  windDownFile(): void {
    if (this.ceiling < LIMITS.maxSteps) this.ceiling = Math.min(this.ceiling, this.spent + LIMITS.stepsAfterHole);
  }
}
