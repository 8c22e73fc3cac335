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
}

/** Records what a library function does. Without a result, the result is unknown and made from the arguments. */
// biome-ignore lint/suspicious/noConfusingVoidType: most functions are there for their effects, and return nothing
export type Handler = (use: Use, host: Host) => Value | undefined | void;

/** The evaluator, as library functions need it. */
export interface Engine {
  invoke(callee: Value, use: Use): Value;
  /** Calls `visit` for what iterating over the value may give. */
  forEach(collection: Value, visit: (item: Value) => void): void;
  member(object: Value, key: Value): Value;
  run(code: string): Value;
}

const NO_KEYWORDS: ReadonlyMap<string, Value> = new Map();

/** One call of a function. */
export class Use {
  /** Functions among the arguments whose calls the handler has followed. The rest may be called with anything. */
  readonly followed = new Set<Value>();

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
    this.followed.add(callback);
    return this.engine.invoke(callback, new Use(this.engine, args));
  }

  get origins(): number {
    return this.self.origins | originsOf(this.args) | originsOf(this.keywords.values());
  }
}

const indexes = new WeakMap<object, ReadonlyMap<string, unknown>>();

export function lookUp<T>(table: Table<T>, name: string): T | undefined {
  let index = indexes.get(table) as ReadonlyMap<string, T> | undefined;
  if (!index) {
    index = new Map(Object.entries(table).flatMap(([key, item]) => key.split('|').map((each) => [each, item])));
    indexes.set(table, index);
  }
  return index.get(name) ?? index.get(`${name.split('.', 1)[0]}.*`);
}

/** A table's key for several members of one object. */
export function membersOf(object: string, names: string): string {
  return names.replace(/[^|]+/g, (name) => `${object}.${name}`);
}
