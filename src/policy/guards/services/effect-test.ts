import type { Invocation } from '../../../analysis/types.ts';
import type { Effect } from '../../../programs/effects.ts';
import { isKnown, leadingText } from '../../../programs/word.ts';
import type { Match } from '../guard.ts';

/**
 * Matches what has the effect. `oneWordShort` lists commands, such as `vault kv`, whose next word decides whether
 * they have it: they may match when that word is unknown.
 */
export function hasEffect(effect: Effect, ...oneWordShort: readonly string[]): (invocation: Invocation) => Match {
  return ({ effects, program, subcommands, operands: [next] }: Invocation): Match => {
    if (effects.includes(effect)) return 'yes';
    if (next === undefined || isKnown(next) || leadingText(next) !== '') return 'no';
    return oneWordShort.includes([program, ...subcommands].join(' ')) ? 'maybe' : 'no';
  };
}
