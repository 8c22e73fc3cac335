import type { Call } from '../../call.ts';
import type { Conduct } from '../../conduct.ts';
import type { CommandSpec } from '../../spec.ts';
import { concat, unknownWord } from '../../word.ts';
import { lineUnlessItFails } from '../shared/output.ts';
import { runsOperands } from '../shared/traits.ts';

export const FETCHES: CommandSpec = { effects: ['network'] };
export const INSTALLS: CommandSpec = { effects: ['package:install', 'network'] };
export const UNINSTALLS: CommandSpec = { effects: ['package:install'] };
export const PUBLISHES: CommandSpec = { effects: ['package:publish', 'network'] };
export const UNPUBLISHES: CommandSpec = { effects: ['package:unpublish', 'network'] };

/** A subcommand that prints one absolute path. */
export const PRINTS_PATH: CommandSpec = { refine: (_call, conduct) => printsPath(conduct) };

export function printsPath(conduct: Conduct): void {
  conduct.prints = lineUnlessItFails(concat('/', unknownWord('substitution', [], { fits: 'text', unbroken: true })));
}

/** A subcommand such as `poetry run`. */
export const RUNS_OPERANDS: CommandSpec = { syntax: { optionsFirst: true }, refine: runsOperands };

/** With only these options and no operand, it prints something about itself and starts nothing. */
export function onlyDescribesItself(call: Call, conduct: Conduct, ...options: readonly string[]): boolean {
  const asked = call.options.length > 0 && call.options.every(({ name }) => options.includes(name));
  if (!asked || call.operands.length > 0 || call.subcommands.length > 0) return false;
  conduct.scope = 'closed';
  conduct.harmless = true;
  return true;
}
