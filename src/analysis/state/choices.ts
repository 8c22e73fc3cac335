/**
 * Tries every combination of the alternatives that a command meets, by walking the command once for each:
 * an attempt replays the picks of the last one, with the final pick that has options left moved on.
 */
export class Choices {
  private readonly picks: { index: number; count: number }[] = [];
  private position = 0;
  /** Combinations along the current attempt. */
  breadth = 1;

  pick<T>(values: readonly T[]): T {
    if (values.length === 1) return values[0] as T;
    const pick = this.picks[this.position] ?? { index: 0, count: values.length };
    this.picks[this.position++] = pick;
    this.breadth *= values.length;
    return values[Math.min(pick.index, values.length - 1)] as T;
  }

  /** False when every combination has been tried. */
  advance(): boolean {
    this.picks.length = this.position;
    this.position = 0;
    this.breadth = 1;
    for (let last = this.picks.at(-1); last; this.picks.pop(), last = this.picks.at(-1)) {
      if (++last.index < last.count) return true;
    }
    return false;
  }
}
