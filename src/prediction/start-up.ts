import type { Analysis, Finding, Invocation } from '../analysis/types.ts';
import { fitsWords } from '../programs/match.ts';
import { isKnown } from '../programs/word.ts';
import type { Match } from './match.ts';
import type { Sighting } from './sighting.ts';

/**
 * Tells the execs of a shell's start-up code from those of its command. Nothing that the kernel shows marks the
 * change, so start-up lasts until the first exec that the command's own text predicts.
 */
export class StartUp {
  #isOver = false;
  readonly #spent = new Set<string>();
  #earlyHoles: readonly (Invocation | undefined)[] | undefined;

  constructor(
    private readonly analysis: Analysis,
    private readonly extent: NonNullable<Analysis['startUp']>,
  ) {}

  /** True when the exec is start-up code's. */
  claims(matches: readonly Match[], seen: Sighting): boolean {
    if (this.#isOver) return false;
    if (matches.length === 0) return this.extent.hasHoles && !this.#mayFillOwnHole(seen);
    const invocations = matches.flatMap(({ candidate }) => candidate.invocations);
    const early = invocations.filter(({ id, origin }) => id < this.extent.length && origin !== undefined);
    const place = early.find((each) => this.#comesFirst(each) && !this.#spent.has(placeOf(each)));
    if (place) this.#spent.add(placeOf(place));
    if (place || early.length === invocations.length) return true;
    this.#isOver = invocations.some(({ id }) => id >= this.extent.length);
    return false;
  }

  /**
   * Where both predict an exec, each place in which start-up spells it out accounts for one. Start-up may have skipped
   * that place, so beside a hole of the command's this is risked only to let start-up's own hole run.
   */
  #comesFirst({ id, reach, argv }: Invocation): boolean {
    if (reach === 'never' || !argv.every(isKnown)) return false;
    const runsItsOutput = ({ inputs }: Invocation): boolean =>
      inputs.some(({ from, into }) => from === id && into === 'code');
    return this.#ownHoles().length === 0 || this.analysis.invocations.some(runsItsOutput);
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

function placeOf({ origin, text }: Invocation): string {
  return `${origin}\0${text}`;
}
