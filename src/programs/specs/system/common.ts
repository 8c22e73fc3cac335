import type { Conduct } from '../../conduct.ts';
import type { CommandSpec, ProgramSpec } from '../../spec.ts';
import { ANY_NUMBER, concat, unknownWord, type Word } from '../../word.ts';

/** A program that changes nothing and starts nothing, whatever its options. */
export const ONLY_LOOKS: CommandSpec = { harmless: true, syntax: { anyOption: true } };

/** A program that only prints facts. `options` needs no more than those that take a value. */
export function reporter(name: string, options?: string, more?: CommandSpec): ProgramSpec {
  return { name, options, ...ONLY_LOOKS, ...more };
}

/** A program that only reads the files it is given. */
export function reader(name: string, options?: string, more?: CommandSpec): ProgramSpec {
  return reporter(name, options, { operands: 'read...', ...more });
}

/** A program that runs the command after its options, and does no harm of its own. */
export function wrapper(name: string, options?: string, more?: CommandSpec): ProgramSpec {
  return { name, options, operands: 'command', harmless: true, ...more };
}

export const ANY_INTEGER: Word = unknownWord('substitution', [], ANY_NUMBER);

export function printLines(conduct: Conduct, lines: readonly Word[]): void {
  conduct.prints = concat(...lines.flatMap((line) => [line, '\n']));
}
