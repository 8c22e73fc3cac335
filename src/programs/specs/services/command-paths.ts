import type { Call } from '../../call.ts';
import type { Conduct } from '../../conduct.ts';
import type { Effect } from '../../effects.ts';
import type { CommandSpec } from '../../spec.ts';
import { each } from '../shared/traits.ts';

const VERBS = `access add cat cp create del delete delete-batch describe destroy download get invoke list ls mv purge
  put read remove reset rm rsync scp set show ssh start stop submit sync update upload`;

const verbsOrGroups = each<CommandSpec>(VERBS, {});

/** Groups of any depth that end in a verb, as in `gcloud compute instances delete`. */
export const GROUPS_THEN_VERB: CommandSpec = { subcommands: verbsOrGroups };
verbsOrGroups['*'] = GROUPS_THEN_VERB;

/** A pattern for the subcommands joined by spaces, their effect, and what else must hold. */
export type PathRule = readonly [path: RegExp, effect: Effect | undefined, holds?: (call: Call) => boolean];

/** For programs with too many commands to list: the first rule that fits gives the effect. */
export function applyPathRules(rules: readonly PathRule[], call: Call, conduct: Conduct): void {
  const path = call.subcommands.join(' ');
  const effect = rules.find(([pattern, , holds]) => pattern.test(path) && (holds?.(call) ?? true))?.[1];
  if (effect) conduct.effects.add(effect);
}

/** For a switch that does harm, which an unknown value does not turn off. */
export function mayBeOn(call: Call, name: string): boolean {
  return call.switchOf(name) !== 'off';
}
