import type { Invocation } from '../analysis/types.ts';
import type { Effect } from '../programs/effects.ts';
import type { Guard } from './guards/guard.ts';

export interface ActiveGuard {
  readonly guard: Guard;
  readonly level: Guard['level'];
}

/** The guards for a program with some effects, and the way on to those for each further effect met so far. */
interface Selection {
  readonly guards: readonly ActiveGuard[];
  readonly further: Map<Effect, Selection>;
}

/** Finds the guards that an invocation can concern, in the catalogue's order, so that the others are never asked. */
export class GuardDispatch {
  readonly #general: Selection;
  /** Has a key for every program that some guard names. */
  readonly #byProgram = new Map<string, Selection | undefined>();

  constructor(private readonly active: readonly ActiveGuard[]) {
    this.#general = this.#select([], ({ programs, effects }) => !programs && !effects);
    for (const { guard } of active) for (const program of programsOf(guard)) this.#byProgram.set(program, undefined);
  }

  guardsFor({ program, effects }: Pick<Invocation, 'program' | 'effects'>): readonly ActiveGuard[] {
    let selection = this.#byProgram.get(program) ?? (this.names(program) ? this.#addProgram(program) : this.#general);
    for (const effect of effects) selection = selection.further.get(effect) ?? this.#addEffect(selection, effect);
    return selection.guards;
  }

  /** Some guard looks at this program whatever its effects. */
  names(program: string): boolean {
    return this.#byProgram.has(program);
  }

  #addProgram(program: string): Selection {
    const selection = this.#select(this.#general.guards, (guard) => programsOf(guard).includes(program));
    this.#byProgram.set(program, selection);
    return selection;
  }

  #addEffect({ guards, further }: Selection, effect: Effect): Selection {
    const selection = this.#select(guards, ({ effects }) => effects?.includes(effect) === true);
    further.set(effect, selection);
    return selection;
  }

  #select(chosen: readonly ActiveGuard[], isConcerned: (guard: Guard) => boolean): Selection {
    return {
      guards: this.active.filter((each) => chosen.includes(each) || isConcerned(each.guard)),
      further: new Map(),
    };
  }
}

function programsOf({ programs }: Guard): string[] {
  return programs?.split('|') ?? [];
}
