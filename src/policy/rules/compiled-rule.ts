import type { Invocation } from '../../analysis/types.ts';
import type { Effect } from '../../programs/effects.ts';
import type { Match, Scene } from '../guards/guard.ts';
import { allOf, anyOf, both, when } from '../guards/match.ts';
import type { Place } from '../guards/routes.ts';
import { changesFile, isHarmless } from '../harmless.ts';
import type { Rule } from '../policy.ts';
import { CommandPattern, hasOption, isInstalled } from './command.ts';
import { catchesFile, catchesOperand, coversFile, coversOperand } from './paths.ts';

type PathTest<Item> = (place: Place, item: Item, invocation: Invocation, scene: Scene) => Match;

const AS_OBJECTION = { over: anyOf, file: catchesFile, operand: catchesOperand };
const AS_PERMISSION = { over: allOf, file: coversFile, operand: coversOperand };

export class CompiledRule {
  private readonly command: CommandPattern | undefined;

  constructor(readonly rule: Rule) {
    this.command = rule.command === undefined ? undefined : new CommandPattern(rule.command);
  }

  match(invocation: Invocation, scene: Scene): Match {
    const { harmless, options, args, reads, writes, effects } = this.rule;
    const match = this.matchCommand(invocation, scene);
    if (match === 'no' || (harmless !== undefined && harmless !== isHarmless(invocation, scene))) return 'no';
    return options || args || reads || writes || effects ? both(match, this.matchLists(invocation, scene)) : match;
  }

  /** One operand, file or effect is enough to object to. An allow rule needs all, lest one carry the others through. */
  private matchLists(invocation: Invocation, scene: Scene): Match {
    const { decision, options, args, reads, writes, effects } = this.rule;
    let match = options ? hasOption(invocation, options, this.command?.depth) : 'yes';
    const { over, file, operand } = decision === 'allow' ? AS_PERMISSION : AS_OBJECTION;
    const need = <Item>(items: readonly Item[], test: (item: Item) => Match): void => {
      match = items.length === 0 ? 'no' : both(match, over(items, test));
    };
    const needPaths = <Item>(places: readonly Place[], items: readonly Item[], test: PathTest<Item>): void =>
      need(items, (item) => anyOf(places, (place) => test(place, item, invocation, scene)));

    if (args) needPaths(args, invocation.operands, operand);
    if (reads)
      needPaths(
        reads,
        invocation.files.filter(({ access }) => access === 'read'),
        file,
      );
    if (writes) needPaths(writes, invocation.files.filter(changesFile), file);
    if (effects) need(invocation.effects, (effect) => when(effects.some((name) => namesEffect(name, effect))));
    return match;
  }

  private matchCommand(invocation: Invocation, scene: Scene): Match {
    if (this.rule.decision !== 'allow') return this.command?.catches(invocation) ?? 'yes';
    return this.command?.covers(invocation, scene) ?? when(isInstalled(invocation));
  }
}

/** `network` also names `network:send`. */
function namesEffect(name: Effect, effect: Effect): boolean {
  return effect === name || effect.startsWith(`${name}:`);
}
