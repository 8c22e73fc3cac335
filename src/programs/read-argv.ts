import { Call } from './call.ts';
import { findAbbreviated, type OptionEntry, type OptionTable, optionTable } from './option-table.ts';
import type { CommandSpec, Role, Syntax } from './spec.ts';
import { crossesArguments, dropLeading, isKnown, leadingText, type Word } from './word.ts';

export interface ReadArgv {
  readonly call: Call;
  /** The program's spec, then those of the subcommands given. */
  readonly specs: readonly CommandSpec[];
  readonly syntax: Syntax;
  /** Option values that are more than text. */
  readonly values: readonly (readonly [Role, Word])[];
}

/** The one argv reader: options under their canonical names, subcommands and operands. */
export function readArgv(program: string, spec: CommandSpec, argv: readonly Word[]): ReadArgv {
  const reader = new ArgvReader(program, spec, argv);
  reader.read();
  return reader;
}

type Subcommand = readonly [canonicalName: string, spec: CommandSpec];

const subcommandIndexes = new WeakMap<CommandSpec, ReadonlyMap<string, Subcommand>>();

export function findSubcommand(spec: CommandSpec, name: string): Subcommand | undefined {
  const index = subcommandsOf(spec);
  const other = index.get('*');
  return index.get(name) ?? (other && [name, other[1]]);
}

/** By every name that the spec lists. */
export function subcommandsOf(spec: CommandSpec): ReadonlyMap<string, Subcommand> {
  let index = subcommandIndexes.get(spec);
  if (!index) {
    const entries = new Map<string, Subcommand>();
    for (const [key, child] of Object.entries(spec.subcommands ?? {})) {
      const names = key.split('|');
      for (const alias of names) entries.set(alias, [names[0] ?? alias, child]);
    }
    index = entries;
    subcommandIndexes.set(spec, index);
  }
  return index;
}

class ArgvReader implements ReadArgv {
  readonly call: Call;
  readonly specs: CommandSpec[];
  readonly values: (readonly [Role, Word])[] = [];
  syntax: Syntax;
  private next = 1;
  private optionsEnded = false;

  constructor(
    program: string,
    private spec: CommandSpec,
    private readonly argv: readonly Word[],
  ) {
    this.call = new Call(program, argv);
    this.specs = [spec];
    this.syntax = spec.syntax ?? {};
  }

  read(): void {
    for (let word = this.take(); word !== undefined; word = this.take()) {
      if (this.optionsEnded || this.syntax.noOptions) {
        this.call.operands.push(word);
      } else if (word === '--') {
        this.optionsEnded = true;
        this.call.operandsBeforeSeparator = this.call.operands.length;
      } else if (word === '-' || !leadingText(word).startsWith('-') || !this.readOption(word)) {
        this.readOperand(word);
      }
    }
  }

  private take(): Word | undefined {
    return this.argv[this.next++];
  }

  private readOperand(word: Word): void {
    if (mayHideOption(word)) this.call.uncertain = true;
    const expectsSubcommand = this.spec.subcommands && this.call.operands.length === 0;
    const subcommand = expectsSubcommand && isKnown(word) ? findSubcommand(this.spec, word) : undefined;
    if (subcommand) {
      this.spec = subcommand[1];
      this.specs.push(this.spec);
      this.call.subcommands.push(subcommand[0]);
      if (this.spec.syntax) this.syntax = { ...this.syntax, ...this.spec.syntax };
      return;
    }
    if (expectsSubcommand && !isKnown(word)) this.call.uncertain = true;
    this.call.operands.push(word);
    this.optionsEnded = this.syntax.optionsFirst ?? this.spec.operands?.includes('command') ?? false;
  }

  /** False when too little of the word is known to name the option. */
  private readOption(word: Word): boolean {
    const lead = leadingText(word);
    const equals = lead.indexOf('=');
    const spelling = equals < 0 ? lead : lead.slice(0, equals);
    const complete = isKnown(word) || equals >= 0;
    const isLong = lead.startsWith('--') || this.syntax.singleDash;
    if (isLong || (complete && spelling.length > 2 && this.find(spelling))) {
      if (!complete) return false;
      this.record(spelling, this.findLong(spelling), equals < 0 ? undefined : dropLeading(word, equals + 1));
      return true;
    }
    const numeric = isKnown(word) && /^-\d+$/.test(word) ? this.find('-NUM') : undefined;
    if (numeric) this.record(lead, numeric, lead.slice(1));
    else this.readCluster(word, lead);
    return true;
  }

  private readCluster(word: Word, lead: string): void {
    for (let at = 1; at < lead.length; at++) {
      const spelling = `-${lead[at]}`;
      const entry = this.find(spelling);
      if (entry && entry.takes !== 'nothing') {
        const rest = dropLeading(word, at + 1);
        this.record(spelling, entry, rest === '' ? undefined : rest);
        return;
      }
      this.record(spelling, entry, undefined);
    }
    if (!isKnown(word)) this.call.uncertain = true;
  }

  private record(spelling: string, entry: OptionEntry | undefined, attached: Word | undefined): void {
    if (!entry) {
      this.call.options.push({ name: spelling, value: attached, unlisted: true });
      return;
    }
    let value = attached ?? (entry.takes === 'value' || entry.takes === 'pair' ? this.take() : undefined);
    if (entry.takes === 'pair') value = this.take();
    this.call.options.push({ name: entry.name, value });
    if (value === undefined) return;
    if (entry.role !== 'text') this.values.push([entry.role, value]);
    if (!isKnown(value) && crossesArguments(value)) this.call.uncertain = true;
  }

  private findLong(spelling: string): OptionEntry | undefined {
    const exact = this.find(spelling);
    if (exact) return exact;
    if (this.syntax.singleDash) return this.find(spelling.startsWith('--') ? spelling.slice(1) : `-${spelling}`);
    if (this.syntax.noAbbreviations || spelling === '--help' || spelling === '--version') return undefined;
    return this.find(spelling, findAbbreviated);
  }

  private find(spelling: string, lookUp = findExact): OptionEntry | undefined {
    for (let depth = this.specs.length - 1; depth >= 0; depth--) {
      const spec = this.specs[depth] as CommandSpec;
      const entry = lookUp(optionTable(spec), spelling);
      if (entry || spec.syntax?.ownOptionsOnly) return entry;
    }
    return undefined;
  }
}

function findExact(table: OptionTable, spelling: string): OptionEntry | undefined {
  return table.get(spelling);
}

function mayHideOption(word: Word): boolean {
  if (isKnown(word)) return false;
  const first = word.pieces[0];
  return crossesArguments(word) || (typeof first === 'string' ? first.startsWith('-') : first?.fits === 'text');
}
