import type { ParsedScript } from 'unbash';
import { indexSpecs, type SpecIndex } from '../programs/registry.ts';
import { type Gap, type UnknownWord, unknownWord } from '../programs/word.ts';
import { Budget } from './limits.ts';
import { Recorder } from './recorder.ts';
import { Choices } from './state/choices.ts';
import type { Channel } from './state/streams.ts';
import type { Analysis, AnalyzeOptions } from './types.ts';
import type { FunctionDefinition } from './walk/functions.ts';
import type { Recursion } from './walk/recursion.ts';

/** What every part of one analysis shares. */
export class Session {
  readonly recorder: Recorder = new Recorder();
  readonly budget: Budget = new Budget();
  readonly specs: SpecIndex | undefined;
  choices: Choices = new Choices();
  depth = 0;
  startUp: Analysis['startUp'];
  /** Passes of the enclosing loops that are being walked one by one, multiplied together. */
  unrolled = 1;
  /** Code is parsed once, so that a node met again in a loop is the same node. */
  readonly parsed: Map<string, ParsedScript> = new Map();
  /** What the marks in partly known code stand for. */
  readonly placeholders: UnknownWord[] = [];
  /** Variables that load code and that the command sets anywhere. */
  readonly loaderNames: Set<string> = new Set();
  /** Every variable that the command sets anywhere. */
  readonly assignedNames: Set<string> = new Set();
  readonly aliasNames: Set<string> = new Set();
  /** The value of any variable of the caller's that was not given. */
  readonly callersValue: UnknownWord = unknownWord('variable');
  readonly unsetVariables: Set<string> = new Set();
  /** Channels whose descriptor the shell picks itself, by the gap that stands for its number. */
  readonly pickedDescriptors: Map<Gap, Channel> = new Map();
  /** Keys of the files that the command writes, and the same by each directory above them. */
  readonly writtenFiles: Set<string> = new Set();
  readonly writtenBelow: Map<string, string[]> = new Map();
  makesLinks = false;
  /** Functions by the text under which they travel in the environment. */
  readonly exportedFunctions: Map<string, FunctionDefinition> = new Map();
  /** Recursive functions being summed up, by body. */
  readonly recursions: Map<object, Recursion> = new Map();
  /** Functions of a shell snapshot, by name. Each is read when it is first called. */
  readonly savedFunctions: Map<string, { readonly origin: string; read(): string }> = new Map();
  /** Script files being walked, outermost first. */
  readonly openScripts: string[] = [];
  private readonly nodeIds = new Map<object, number>();

  constructor(readonly options: AnalyzeOptions) {
    this.specs = options.specs && indexSpecs(options.specs);
  }

  /** The walk is in the start-up files, or a runtime's set-up, of a Bash that somebody else started. */
  get isStartingUp(): boolean {
    return this.options.bash !== undefined && this.startUp === undefined;
  }

  /** A name for something that a node creates. It is the same on each pass of a loop, so that the loop settles. */
  keyFor(node: object): string {
    if (!this.nodeIds.has(node)) this.nodeIds.set(node, this.nodeIds.size);
    return `${this.nodeIds.get(node)}@${this.depth}`;
  }
}
