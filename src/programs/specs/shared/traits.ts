import type { Call } from '../../call.ts';
import type { Conduct } from '../../conduct.ts';
import type { Effect } from '../../effects.ts';
import type { CommandSpec } from '../../spec.ts';
import type { Word } from '../../word.ts';

export type Refine = NonNullable<CommandSpec['refine']>;

export const OPEN: CommandSpec = { scope: 'open' };

/** A client of some service. Its plugins and credential helpers are code from files. */
export const OPEN_CLIENT: CommandSpec = { scope: 'open', effects: ['network'] };

/** For `when`. */
export const DRY_RUN = { '--dry-run': { inert: true } } as const;
export const HARMLESS_DRY_RUN = { '--dry-run': { inert: true, harmless: true } } as const;
export const NOT_HARMLESS = { harmless: false } as const;

/** A command with one effect and nothing else to say. */
export function doing(effect: Effect): CommandSpec {
  return { effects: [effect] };
}

/** Gives each of several commands, separated by blanks, the same spec under its own name. */
export function each<Spec extends CommandSpec>(names: string, spec: Spec): Record<string, Spec> {
  return Object.fromEntries(names.split(/\s+/).map((name) => [name, spec]));
}

/** A command that only groups others. Any name that is not listed is a subcommand too, and is as `other` says. */
export function group(subcommands: Readonly<Record<string, CommandSpec>> = {}, other: CommandSpec = {}): CommandSpec {
  return { subcommands: { ...subcommands, '*': other } };
}

/** Runs a command in an environment to which the runner adds variables of its own. */
export function runsInOwnEnvironment(argv: readonly Word[], conduct: Conduct): void {
  conduct.runsCommand(argv, { environment: 'extended' });
}

/** For `refine`: the operands are such a command. */
export function runsOperands(call: Call, conduct: Conduct): void {
  runsInOwnEnvironment(call.operands, conduct);
}
