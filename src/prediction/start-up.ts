import type { Analysis, Finding, Invocation } from '../analysis/types.ts';
import { fitsWords } from '../programs/match.ts';
import type { Match } from './match.ts';
import type { Sighting } from './sighting.ts';

/**
 * Tells the execs of a shell's start-up code from those of its command. Nothing that the kernel shows marks the
 * change, so start-up lasts until the first exec that the command's own text predicts.
 */
export class StartUp {
  #isOver = false;
  #earlyHoles: readonly (Invocation | undefined)[] | undefined;

  constructor(
    private readonly analysis: Analysis,
    private readonly extent: NonNullable<Analysis['startUp']>,
  ) {}

  /** True when the exec is start-up code's. Asking twice about one exec gives the same answer. */
  claims(matches: readonly Match[], seen: Sighting): boolean {
    if (this.#isOver) return false;
    if (matches.length === 0) return this.extent.hasHoles && !this.#mayFillOwnHole(seen);
    const invocations = matches.flatMap(({ candidate }) => candidate.invocations);
    const own = invocations.filter(({ id }) => id >= this.extent.length);
    // An exec that both predict may be either's. Only a hole in the command makes it costly to guess start-up.
    this.#isOver = own.length === invocations.length || (own.length > 0 && this.#ownHoles().length > 0);
    return own.length === 0;
  }

  #mayFillOwnHole({ exec }: Sighting): boolean {
    this.#earlyHoles ??= this.#ownHoles()
      .flatMap((hole) => this.#invocationsAt(hole))
      .filter((invocation) => !invocation || !this.#awaitsExec(invocation));
    return this.#earlyHoles.some((hole) => hole?.kind !== 'hole' || fitsWords(hole.argv, [...exec.argv]));
  }

  #ownHoles(): Finding[] {
    return this.analysis.findings.filter(({ origin, parent }) => origin === undefined && parent === undefined);
  }

  /** The unknown commands and the `eval`s that a hole is in; `undefined` for a hole of another kind. */
  #invocationsAt({ span }: Finding): (Invocation | undefined)[] {
    const found = this.analysis.invocations.filter(
      (each) =>
        each.span.start === span.start &&
        each.origin === undefined &&
        (each.kind === 'hole' || (each.kind === 'builtin' && each.inputs.some(({ into }) => into === 'code'))),
    );
    return found.length > 0 ? found : [undefined];
  }

  /** What it runs is printed by one of the command's own programs, whose exec will have ended start-up by then. */
  #awaitsExec({ inputs }: Invocation): boolean {
    return inputs.some(({ from, into }) => {
      const source = this.analysis.invocations[from];
      const isOwnProgram = from >= this.extent.length && source?.kind === 'program' && source.reach !== 'never';
      return into === 'code' && isOwnProgram && source.identity.file !== undefined;
    });
  }
}
