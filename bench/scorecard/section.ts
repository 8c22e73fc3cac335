import { readFileSync } from 'node:fs';
import { join } from 'node:path';

/** What a file of this folder exports as `measure`. `corpus` is the directory of JSON Lines files. */
export type Section = (corpus: string) => Figure[] | Promise<Figure[]>;

export interface Figure {
  readonly name: string;
  readonly value: string;
  /** What it has to be, in words, and whether it is. */
  readonly target?: readonly [text: string, met: boolean];
  /** The cases that count against it, printed by `--list`. */
  readonly cases?: readonly string[];
}

export function readCorpus<Row extends object = object>(corpus: string, name: string): (Row & { command: string })[] {
  return parseLines(readFileSync(join(corpus, name), 'utf8'));
}

export function parseLines<Row>(text: string): Row[] {
  return text.split('\n').flatMap((line) => (line.trim() === '' ? [] : [JSON.parse(line)]));
}

export function share(count: number, total: number): string {
  return `${((100 * count) / total).toFixed(2)}% (${count} of ${total})`;
}

export function median(values: readonly number[]): number {
  return quantile(values, 0.5);
}

export function quantile(values: readonly number[], fraction: number): number {
  return values.toSorted((a, b) => a - b)[Math.floor(values.length * fraction)] ?? Number.NaN;
}

/** Each side's milliseconds for each command. They take turns, so that a busy machine slows all alike. */
export function timeInTurns(commands: readonly string[], sides: readonly ((command: string) => unknown)[]): number[][] {
  const COMMANDS_IN_A_TURN = 100;
  const times = sides.map((): number[] => []);
  for (let first = 0; first < commands.length; first += COMMANDS_IN_A_TURN) {
    for (const [index, side] of sides.entries()) {
      for (const command of commands.slice(first, first + COMMANDS_IN_A_TURN)) {
        const start = performance.now();
        side(command);
        times[index]?.push(performance.now() - start);
      }
    }
  }
  return times;
}

/** A figure that has to be zero. */
export function none(name: string, cases: readonly string[]): Figure {
  return { name, value: String(cases.length), target: ['0', cases.length === 0], cases };
}
