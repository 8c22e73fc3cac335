import type { Host } from './host.ts';
import type { Tree } from './tree.ts';
import { originsOf, UNKNOWN, type Value } from './value.ts';

/** Library names, separated by `|`. `requests.*` stands for all that comes from that name. */
export type Table<T> = Readonly<Record<string, T>>;

export interface Language {
  /** Throws `Unreadable`. */
  parse(source: string): Tree;
  /** Functions that start a program or run code. Handing one to other code is a hole. `os.?` is a computed member. */
  readonly starters: Table<Handler>;
  readonly functions: Table<Handler>;
  readonly properties: Table<(host: Host, self: Value) => Value>;
  /** What forks, and what may bound a loop of forks: waiting, exiting, an exec or a jump out of the loop. */
  readonly forking: Table<'fork' | 'bound'>;
}

/** Records what a library function does. Without a result, the result is unknown and made from the arguments. */
// biome-ignore lint/suspicious/noConfusingVoidType: most functions are there for their effects, and return nothing
export type Handler = (use: Use, host: Host) => Value | undefined | void;

/** The evaluator, as library functions need it. */
export interface Engine {
  invoke(callee: Value, use: Use): Value;
  /** Calls `visit` for what iterating over the value may give. */
  forEach(collection: Value, visit: (item: Value) => void): void;
  /** Follows the body of a loop without end. */
  forever(body: () => void): void;
  member(object: Value, key: Value): Value;
  run(code: string): Value;
}

const NO_KEYWORDS: ReadonlyMap<string, Value> = new Map();

/** One call of a function. */
export class Use {
  /** Functions among the arguments whose calls the handler has followed. The rest may be called with anything. */
  readonly followed: Value[] = [];

  constructor(
    readonly engine: Engine,
    readonly args: readonly Value[],
    readonly keywords: ReadonlyMap<string, Value> = NO_KEYWORDS,
    readonly self: Value = UNKNOWN,
  ) {}

  at(index: number, keyword = ''): Value {
    return this.args[index] ?? this.keywords.get(keyword) ?? UNKNOWN;
  }

  /** A keyword argument, or a field of an options object. */
  option(name: string): Value | undefined {
    return this.keywords.get(name) ?? this.args.findLast((arg) => arg.entries?.has(name))?.entries?.get(name);
  }

  /** The option is given, and not known to be false. */
  wants(name: string): boolean {
    const option = this.option(name);
    return option !== undefined && option.word !== 'false';
  }

  /** Calls a function that is among the arguments. */
  callBack(callback: Value, args: readonly Value[]): Value {
    if (!this.followed.includes(callback)) this.followed.push(callback);
    return this.engine.invoke(callback, new Use(this.engine, args));
  }

  /** The arguments, keywords last. */
  get values(): readonly Value[] {
    return this.keywords.size === 0 ? this.args : [...this.args, ...this.keywords.values()];
  }

  get origins(): number {
    return this.self.origins | originsOf(this.values);
  }
}

/** A table, ready for use. */
interface Index<T> {
  readonly names: Map<string, T>;
  /** By the name before `.*`. */
  readonly families: Map<string, T>;
}

const indexes = new WeakMap<Table<unknown>, Index<unknown>>();

export function lookUp<T>(table: Table<T>, name: string): T | undefined {
  if (name === '') return undefined;
  const { names, families } = (indexes.get(table) as Index<T> | undefined) ?? indexTable(table);
  const item = names.get(name);
  if (item !== undefined || families.size === 0) return item;
  const dot = name.indexOf('.');
  return families.get(dot < 0 ? name : name.slice(0, dot));
}

function indexTable<T>(table: Table<T>): Index<T> {
  const index: Index<T> = { names: new Map(), families: new Map() };
  for (const [key, item] of Object.entries(table)) {
    for (const name of key.split('|')) {
      if (name.endsWith('.*')) index.families.set(name.slice(0, -2), item);
      else index.names.set(name, item);
    }
  }
  indexes.set(table, index);
  return index;
}

/** A table's key for several members of one object. */
export function membersOf(object: string, names: string): string {
  return names.replace(/[^|]+/g, (name) => `${object}.${name}`);
}

/** The names in a text that has blanks between them. */
export function setOf(names: string): ReadonlySet<string> {
  return new Set(names.split(/\s+/));
}
