import type { Analysis, Finding, Invocation } from '../analysis/types.ts';
import { groupBy } from '../programs/groups.ts';
import { type Candidate, CandidateIndex } from './candidates.ts';

/** Stands for the shell that runs the source, which is no invocation. */
export const ROOT = undefined;
export type Process = Invocation | typeof ROOT;

/** An analysis, arranged by which process starts what. */
export class Plan {
  readonly children: ReadonlyMap<number | undefined, readonly Invocation[]>;
  readonly findings: ReadonlyMap<number | undefined, readonly Finding[]>;

  /** `afresh` makes the same analysis from the files as they are by then. */
  constructor(
    readonly analysis: Analysis,
    readonly afresh?: () => Analysis,
  ) {
    this.children = byParent(analysis.invocations);
    this.findings = byParent(analysis.findings);
  }
}

/** What a plan lets a process start, the process being any of `processes`. */
export class Grant {
  readonly programs: Invocation[] = [];
  readonly embedded: Invocation[] = [];
  readonly holes: Finding[] = [];
  readonly helpers: readonly string[];
  readonly open: boolean;
  #index: CandidateIndex | undefined;
  #next: Map<Candidate, Grant> | undefined;

  /** With `admits`, only the programs that pass it. */
  constructor(
    readonly plan: Plan,
    readonly processes: readonly Process[],
    private readonly admits?: (program: Invocation) => boolean,
  ) {
    for (const process of processes) this.#collect(process?.id);
    const hosts = [...processes, ...this.embedded];
    this.helpers = [...new Set(hosts.flatMap((host) => host?.helpers ?? []))];
    this.open = hosts.some((host) => (host ?? plan.analysis).scope === 'open');
  }

  /** A hole in the command's own text, which nothing seen at run time may fill. */
  get hasOwnHole(): boolean {
    return this.holes.some((hole) => hole.origin === undefined);
  }

  names(name: string): boolean {
    return this.programs.some(({ program }) => program === name);
  }

  candidatesFor(name: string, args: readonly string[]): Iterable<Candidate> {
    if (this.programs.length === 0) return [];
    this.#index ??= new CandidateIndex(this.programs);
    return this.#index.lookUp(name, args);
  }

  /** The grant of the process that one of its candidates becomes. */
  below(candidate: Candidate): Grant {
    this.#next ??= new Map();
    const grant = this.#next.get(candidate) ?? new Grant(this.plan, candidate.invocations);
    this.#next.set(candidate, grant);
    return grant;
  }

  #collect(parent: number | undefined, mayBeSkipped = false): void {
    for (const hole of this.plan.findings.get(parent) ?? []) this.holes.push(hole);
    for (const child of this.plan.children.get(parent) ?? []) {
      if (child.kind === 'embedded') this.embedded.push(child);
      // Where an implied shell is skipped, its children come straight from its parent, and `echo` is a program.
      const isExecd = child.kind === 'program' || (mayBeSkipped && child.kind === 'builtin');
      if (isExecd && this.admits?.(child) !== false) this.programs.push(child);
      if (child.kind === 'embedded' || child.implied) this.#collect(child.id, child.implied);
    }
  }
}

/** Without those on another machine. */
function byParent<Item extends Invocation | Finding>(items: readonly Item[]): Map<number | undefined, Item[]> {
  return groupBy(
    items.filter(({ remote }) => !remote),
    ({ parent }) => parent,
  );
}
