import type { Invocation } from '../../analysis/types.ts';
import type { Effect } from '../../programs/effects.ts';
import { isKnown, leadingText } from '../../programs/word.ts';
import type { Guard, Match } from './guard.ts';

/**
 * The part of a guard that matches what has the effect. `oneWordShort` lists commands, such as `vault kv`, whose next
 * word decides whether they have it: they may match when that word is unknown.
 */
export function byEffect(
  effect: Effect,
  ...oneWordShort: readonly string[]
): Pick<Guard, 'effects' | 'programs' | 'test'> {
  return {
    effects: [effect],
    programs: oneWordShort.map((command) => command.split(' ')[0]).join('|') || undefined,
    test: (invocation) => hasEffect(invocation, effect, oneWordShort),
  };
}

export function hasEffect(invocation: Invocation, effect: Effect, oneWordShort: readonly string[]): Match {
  const { effects, program, subcommands, operands } = invocation;
  if (effects.includes(effect)) return 'yes';
  const [next] = operands;
  if (next === undefined || isKnown(next) || leadingText(next) !== '') return 'no';
  return oneWordShort.includes([program, ...subcommands].join(' ')) ? 'maybe' : 'no';
}
