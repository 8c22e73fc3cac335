import type { Conduct } from '../../conduct.ts';
import { resolveWord } from '../../paths.ts';
import type { CommandSpec, ProgramSpec, Surroundings } from '../../spec.ts';
import { ANY_NUMBER, concat, isKnown, unknownWord, type Word } from '../../word.ts';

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

export function isDirectory(path: Word, { cwd, fs }: Surroundings): boolean {
  const resolved = resolveWord(cwd, path);
  return isKnown(resolved) && resolved.startsWith('/') && fs?.stat(resolved)?.kind === 'directory';
}

/** A variable's value where it is known, or where the command set it. Any other is taken for unset. */
export function settingOf(name: string, surroundings: Surroundings): Word | undefined {
  const value = surroundings.env(name);
  return isKnown(value) ? value : surroundings.exported(name);
}

export function userShell(surroundings: Surroundings): Word {
  return settingOf('SHELL', surroundings) || 'bash';
}

/** Options that a variable adds, as `TAR_OPTIONS` does. Unknown ones are a hole, since they may name a program. */
export function optionsFrom(name: string, conduct: Conduct, surroundings: Surroundings): string[] {
  const value = settingOf(name, surroundings) ?? '';
  if (isKnown(value)) return (value.match(/(?:[^\s'"]|'[^']*'|"[^"]*")+/g) ?? []).map(unquote);
  conduct.holes.push(`the options in ${name} are not known`);
  conduct.harmless = false;
  return [];
}

function unquote(text: string): string {
  return text.replace(/'([^']*)'|"([^"]*)"/g, '$1$2');
}
