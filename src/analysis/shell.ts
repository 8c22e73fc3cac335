import type { FileSystem } from '../programs/file-system.ts';
import type { Word } from '../programs/word.ts';
import { LIMITS, LimitReached } from './limits.ts';
import type { Dialect, Inheritance, Process } from './process.ts';
import type { Session } from './session.ts';
import { Choices } from './state/choices.ts';
import { joinOutcomes, type Outcome } from './state/outcome.ts';
import {
  type Alternatives,
  alternativesOf,
  type Slot,
  type State,
  summarize,
  withAlternatives,
} from './state/state.ts';
import type { Channel } from './state/streams.ts';
import type { FindingKind, Span } from './types.ts';
import type { Frame } from './walk/frames.ts';
import type { LoopExits } from './walk/loops.ts';
import type { Postponed } from './walk/traps.ts';

/** Whose code is being walked, and on whose behalf. */
export interface Site {
  readonly parent?: number;
  readonly via: readonly string[];
  readonly origin?: string;
  /** In a start-up function that the command's own text took for a program: that program. */
  readonly standsFor?: string;
  /** The text that the nodes' offsets refer to. */
  readonly source: string;
  /** Set when that text is not the analysed source, so that its offsets mean nothing to the caller. */
  readonly span?: Span;
  readonly remote: boolean;
  readonly conditional: boolean;
}

/** What a process is born with. */
export interface Birth {
  readonly process: Process;
  readonly inherited: Inheritance;
  readonly cwd: Word;
  readonly dialect: Dialect;
}

/** Traps that commands set off, rather than signals. Subshells inherit them. */
export const BY_COMMANDS: readonly string[] = ['ERR', 'DEBUG', 'RETURN'];

const CALLERS_DESCRIPTORS: ReadonlyMap<number, Channel> = new Map();

/** The walk's position in one shell or subshell, or in a program that starts others. */
export class Shell {
  descriptors: ReadonlyMap<number, Channel> = CALLERS_DESCRIPTORS;
  /** The command being walked. */
  span: Span = { start: 0, end: 0 };
  /** Its words, as the code that holds it has them. */
  text = '';
  /** Variables that it has expanded so far. */
  expanded: string[] = [];
  /** It has run a command substitution. */
  substituted = false;
  /** Prefix assignments of the commands being run. One that is declared meanwhile may outlive its command. */
  temporaries: readonly { readonly name: string; isDeclared: boolean }[] = [];
  frames: readonly Frame[] = [];
  loops: LoopExits[] = [];
  /** States in which `exit` was called. */
  readonly exits: State[] = [];
  /** States from which the shell may have skipped to its next line. */
  readonly abandoned: State[] = [];
  /** The state when the current line was read, which is when its aliases were expanded. */
  lineState: State;
  /** Aliases being expanded. */
  aliasChain: readonly string[] = [];
  /** Subshells that run beside their parent, counted from the outermost shell. */
  concurrency = 0;
  /** Signals for which this shell may have a trap. */
  traps: readonly string[] = [];
  postponed: Map<string, Postponed> | undefined;
  isInTrap = false;
  isInPrompt = false;
  /** Its output is that of a command substitution, where `< file` alone prints the file. */
  isSubstitution = false;

  constructor(
    readonly session: Session,
    public birth: Birth,
    public site: Site,
    public state: State,
  ) {
    this.lineState = state;
  }

  get fs(): FileSystem | undefined {
    return this.site.remote ? undefined : this.session.options.fs;
  }

  get isDash(): boolean {
    return this.birth.dialect === 'dash';
  }

  /** A copy for a subshell. */
  fork(): Shell {
    const copy = new Shell(this.session, this.birth, this.site, this.state);
    copy.descriptors = this.descriptors;
    copy.span = this.span;
    copy.text = this.text;
    copy.frames = this.frames.map((frame) => ({ ...frame, returns: [] }));
    copy.temporaries = this.temporaries;
    copy.lineState = this.lineState;
    copy.aliasChain = this.aliasChain;
    copy.concurrency = this.concurrency;
    copy.traps = this.traps.filter((signal) => BY_COMMANDS.includes(signal));
    copy.isInTrap = this.isInTrap;
    copy.isInPrompt = this.isInPrompt;
    return copy;
  }

  /** One of the values that a name may have. The enclosing `explore` comes back for each of the others. */
  get<T>(slot: Slot<T>, name = ''): T | undefined {
    const values = alternativesOf(this.state, slot, name);
    return values.length === 1 ? values[0] : this.narrow(slot, name, values);
  }

  narrow<T>(slot: Slot<T>, name: string, values: Alternatives<T>): T | undefined {
    const value = this.pick(this.canAfford(values.length) ? values : summarize(slot, values, 'shape'));
    this.set(slot, name, value);
    return value;
  }

  set<T>(slot: Slot<T>, name: string, value: T | undefined): void {
    this.state = withAlternatives(this.state, slot, name, [value]);
  }

  pick<T>(values: readonly T[]): T {
    return this.session.choices.pick(values);
  }

  canAfford(alternatives: number): boolean {
    const { choices, budget, recorder } = this.session;
    const isCoarse = budget.isLow || recorder.invocations.length > LIMITS.invocations / 10;
    return choices.breadth * alternatives <= (isCoarse ? LIMITS.coarseCombinations : LIMITS.combinations);
  }

  /** Walks one command once for each combination of the alternatives that it meets. */
  explore(attempt: () => Outcome): Outcome {
    const { session, state, descriptors } = this;
    const outer = session.choices;
    const choices = new Choices();
    session.choices = choices;
    try {
      let outcome = attempt();
      while (choices.advance()) {
        session.budget.spend();
        this.state = state;
        this.descriptors = descriptors;
        outcome = joinOutcomes(outcome, attempt());
      }
      return outcome;
    } finally {
      session.choices = outer;
    }
  }

  at<T>(change: Partial<Site>, walk: () => T): T {
    const { site, span, text } = this;
    this.site = Object.assign({}, site, change);
    try {
      return walk();
    } finally {
      this.site = site;
      this.span = span;
      this.text = text;
    }
  }

  conditionally<T>(walk: () => T): T {
    return this.site.conditional ? walk() : this.at({ conditional: true }, walk);
  }

  nested<T>(walk: () => T): T {
    if (this.session.depth >= LIMITS.nesting) throw new LimitReached(`it is nested over ${LIMITS.nesting} deep`);
    this.session.depth++;
    try {
      return walk();
    } finally {
      this.session.depth--;
    }
  }

  /** After an error in an expansion, Bash gives up the rest of the line, and a subshell ends. */
  mayAbandonLine(): void {
    this.exits.push(this.state);
    this.abandoned.push(this.state);
  }

  noteExpanded(name: string): void {
    if (this.expanded.length < 256 && !this.expanded.includes(name)) this.expanded.push(name);
  }

  moveTo(node: { readonly pos: number; readonly end: number }): void {
    this.span = this.site.span ?? { start: node.pos, end: node.end };
    this.text = this.site.source.slice(node.pos, node.end);
  }

  report(kind: FindingKind, message: string): void {
    const { parent, origin, remote } = this.site;
    this.session.recorder.addFinding({ kind, message, span: this.span, parent, origin, remote: remote || undefined });
    // What start-up code defines after a hole still matters to the source.
    if (origin !== undefined && !this.session.isStartingUp) this.session.budget.windDownFile();
    if (remote) return;
    if (origin === undefined) this.birth.process.noteOwnHole();
    else this.birth.process.noteFileHole();
  }
}
