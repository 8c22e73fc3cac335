import { isKnown, type Word } from '../word.ts';
import { ForkWatch } from './forks.ts';
import type { Host } from './host.ts';
import { type Engine, type Language, lookUp, Use } from './language.ts';
import { type CallTree, type Entry, FOREVER, type Tree, Unreadable } from './tree.ts';
import {
  type Closure,
  either,
  FROM,
  isSeveral,
  itemAt,
  itemsFrom,
  itemsOf,
  joinValues,
  listValue,
  mapValue,
  namedValue,
  originsOf,
  textValue,
  UNKNOWN,
  UNKNOWN_ITEMS,
  type Value,
} from './value.ts';
import { Scope, Variables } from './variables.ts';

const MAX_DEPTH = 400;
const MAX_UNROLLED = 64;
const MAX_NAME_LENGTH = 100;

/** Follows literal values through inline code to the library calls that they reach. */
export class Evaluator implements Engine {
  private readonly variables = new Variables();
  private readonly active = new Set<Tree>();
  /** Functions that something may call with arguments that were not followed. */
  private readonly unfollowed = new Set<Closure>();
  private readonly forks: ForkWatch;
  private steps = 0;
  private depth = 0;

  constructor(
    private readonly language: Language,
    private readonly host: Host,
    private readonly maxSteps: number,
    private readonly wordOf: (literal: string) => Word,
  ) {
    this.forks = new ForkWatch(language.forking, host.conduct);
  }

  runProgram(tree: Tree): void {
    this.evaluate(tree);
    for (const closure of this.unfollowed) this.enter(closure, () => UNKNOWN);
  }

  run(code: string): Value {
    this.spend(code.length);
    return this.evaluate(this.language.parse(code));
  }

  invoke(callee: Value, use: Use): Value {
    if (callee.closure) return this.callFunction(callee.closure, use);
    const handler = lookUp(this.language.starters, callee.name) ?? lookUp(this.language.functions, callee.name);
    const result = handler?.(use, this.host);
    // As in `(a or os.system)(…)`.
    if (isLostStarter(callee)) this.host.hole('chooses the function that starts a program as it runs');
    const origins = (callee.origins | use.origins | (result?.origins ?? 0)) & ~FROM.starter;
    for (const arg of use.values) {
      const mayAct = arg.closure || isLostStarter(arg) || lookUp(this.language.starters, arg.name);
      if (mayAct && !use.followed.includes(arg)) this.callWithAnything(arg, namedValue('', origins));
    }
    return result ?? namedValue(callee.name && `${callee.name}()`, origins);
  }

  private callWithAnything(callee: Value, supplied: Value): void {
    if (callee.closure) {
      this.unfollowed.delete(callee.closure);
      this.enter(callee.closure, () => supplied);
    } else this.invoke(callee, new Use(this, [supplied]));
  }

  forEach(collection: Value, visit: (item: Value) => void): void {
    const { items, name, origins } = collection;
    if (items && items.length > 0 && items.length <= MAX_UNROLLED && !this.isShortOfSteps) {
      for (const item of items) this.repeat(() => visit(item), isSeveral(item));
    } else this.repeat(() => visit(namedValue('', name === 'environment' ? FROM.variableNames : origins)), true);
  }

  forever(body: () => void): void {
    this.forks.forever(() => this.repeat(body, true));
  }

  /** Past half of the steps, loops and calls are no longer followed one by one. */
  private get isShortOfSteps(): boolean {
    return this.steps > this.maxSteps / 2;
  }

  private repeat(body: () => void, again: boolean): void {
    if (this.variables.branch(body) && again && !this.isShortOfSteps) this.variables.branch(body);
  }

  private spend(steps: number): void {
    this.steps += steps;
    if (this.steps > this.maxSteps) throw new Unreadable('takes too many steps to follow');
  }

  private evaluate(tree: Tree): Value {
    this.spend(1);
    if (++this.depth > MAX_DEPTH) throw new Unreadable('is nested too deeply');
    const value = this.valueOf(tree);
    this.depth--;
    this.forks.note(value.name);
    return value;
  }

  private evaluateAll(trees: readonly Tree[]): Value[] {
    const values: Value[] = [];
    for (let at = 0; at < trees.length; at++) {
      const tree = trees[at] as Tree;
      const value = this.evaluate(tree);
      if (tree.is === 'spread') values.push(...itemsOf(value));
      else values.push(value);
      this.spend(1 + (((value.items?.length ?? 0) + (value.entries?.size ?? 0)) >> 3));
    }
    return values;
  }

  private valueOf(tree: Tree): Value {
    switch (tree.is) {
      case 'text':
        return textValue(this.wordOf(tree.text));
      case 'number':
        return textValue(tree.text, 0, 'number');
      case 'variable':
        return this.variables.get(tree.name) ?? this.libraryValue(tree.name, UNKNOWN);
      case 'member':
        return this.member(this.evaluate(tree.object), this.evaluate(tree.key));
      case 'call':
        return this.call(tree);
      case 'join':
        return joined(this.evaluateAll(tree.parts));
      case 'list':
        return listValue(this.evaluateAll(tree.items));
      case 'spread':
        return this.evaluate(tree.of);
      case 'map':
        return this.map(tree.entries);
      case 'assign':
        return this.bind(tree.target, this.evaluate(tree.value), tree.declares);
      case 'function': {
        const closure = { tree, scope: this.variables.scope };
        this.unfollowed.add(closure);
        return { ...UNKNOWN, closure };
      }
      case 'return': {
        const { scope } = this.variables;
        const value = this.evaluate(tree.value);
        scope.returned = scope.returned ? either(scope.returned, value) : value;
        return value;
      }
      case 'block':
        return this.evaluateAll(tree.parts).at(-1) ?? UNKNOWN;
      case 'branch':
      case 'loop':
        return this.conditional(tree);
      case 'other':
        return namedValue('', originsOf(this.evaluateAll(tree.parts)));
    }
  }

  private conditional(tree: Extract<Tree, { is: 'branch' | 'loop' }>): Value {
    let origins = 0;
    const runBody = (): void => {
      origins |= this.evaluate(tree.body).origins;
    };
    if (tree.is === 'branch') this.variables.branch(runBody);
    else if (tree.over === FOREVER) this.forever(runBody);
    else {
      this.forEach(this.evaluate(tree.over), (item) => {
        this.bind(tree.target, item, true);
        runBody();
      });
    }
    return namedValue('block', origins);
  }

  private libraryValue(name: string, self: Value): Value {
    const origins = (self.origins & ~FROM.starter) | (lookUp(this.language.starters, name) ? FROM.starter : 0);
    if (name.length > MAX_NAME_LENGTH) return namedValue('', origins);
    return lookUp(this.language.properties, name)?.(this.host, self) ?? { word: UNKNOWN.word, name, origins, self };
  }

  member(object: Value, key: Value): Value {
    const { word } = key;
    const entry = isKnown(word) ? object.entries?.get(word) : undefined;
    if (entry) return entry;
    if (object.name === 'environment') {
      return key.origins & FROM.variableNames ? namedValue('', FROM.environment) : this.host.variable(word);
    }
    if (key.name === 'number') return itemAt(object, Number(word));
    if (key.name === 'tail' && isKnown(word)) return itemsFrom(object, Number(word));
    if (object.name === '') return namedValue('', object.origins);
    if (isKnown(word)) return this.libraryValue(`${object.name}.${word}`, object);
    return namedValue(lookUp(this.language.starters, `${object.name}.?`) ? `${object.name}.?` : '', object.origins);
  }

  private call({ callee, args, keywords }: CallTree): Value {
    const target = callee.is === 'member' ? this.method(callee.object, callee.key) : this.evaluate(callee);
    this.forks.note(target.name);
    return this.invoke(
      target,
      new Use(this, this.evaluateAll(args), keywords && this.map(keywords).entries, target.self),
    );
  }

  /** What is called on the environment is a method, and not one of its variables. */
  private method(objectTree: Tree, keyTree: Tree): Value {
    const object = this.evaluate(objectTree);
    const key = this.evaluate(keyTree);
    const onEnvironment = object.name === 'environment' && isKnown(key.word);
    return onEnvironment ? this.libraryValue(`environment.${key.word}`, object) : this.member(object, key);
  }

  private map(trees: readonly Entry[]): Value {
    const entries = new Map<string, Value>();
    let origins = 0;
    for (const [keyTree, valueTree] of trees) {
      const key = keyTree && this.evaluate(keyTree).word;
      const value = this.evaluate(valueTree);
      origins |= value.origins;
      if (isKnown(key)) entries.set(key, value);
      if (keyTree || !value.entries) continue;
      this.spend(value.entries.size);
      for (const [name, entry] of value.entries) entries.set(name, entry);
    }
    return mapValue(entries, origins);
  }

  private bind(target: Tree, value: Value, declares: boolean): Value {
    this.spend(1);
    if (target.is === 'variable') this.variables.set(target.name, value, declares);
    else if (target.is === 'member') store(this.evaluate(target.object), this.evaluate(target.key).word, value);
    else if (target.is === 'assign') this.bind(target.target, value, declares);
    else if (target.is === 'spread') this.bind(target.of, namedValue('', value.origins), declares);
    else if (target.is === 'list') {
      const rest = target.items.findIndex((item) => item.is === 'spread');
      for (const [index, item] of target.items.entries()) {
        this.bind(item, rest >= 0 && index >= rest ? namedValue('', value.origins) : itemAt(value, index), declares);
      }
    } else if (target.is === 'map') {
      for (const [key, item] of target.entries) {
        this.bind(item, key ? this.member(value, this.evaluate(key)) : value, declares);
      }
    }
    return value;
  }

  private callFunction(closure: Closure, use: Use): Value {
    if (this.active.has(closure.tree) || this.isShortOfSteps) {
      this.unfollowed.add(closure);
      return namedValue('', use.origins);
    }
    this.unfollowed.delete(closure);
    const positional = listValue(use.args);
    const gatherer = closure.tree.params.findIndex((param) => param.is === 'spread');
    return this.enter(closure, (param, index) => {
      if (param.is === 'spread') return listValue(use.args.slice(index));
      const takesPosition = gatherer < 0 || index < gatherer;
      if (takesPosition && (index < use.args.length || use.args.some(isSeveral))) return itemAt(positional, index);
      const target = param.is === 'assign' ? param.target : param;
      const keyword = target.is === 'variable' ? use.keywords.get(target.name) : undefined;
      return keyword ?? (param.is === 'assign' ? this.evaluate(param.value) : UNKNOWN);
    });
  }

  private enter({ tree, scope }: Closure, argumentFor: (param: Tree, index: number) => Value): Value {
    if (this.active.has(tree)) return UNKNOWN;
    const caller = this.variables.scope;
    const own = new Scope(scope);
    this.active.add(tree);
    this.variables.scope = own;
    for (const [index, param] of tree.params.entries()) {
      this.bind(param.is === 'spread' ? param.of : param, argumentFor(param, index), true);
    }
    this.variables.branch(() => this.evaluate(tree.body));
    this.variables.scope = caller;
    this.active.delete(tree);
    return own.returned ?? UNKNOWN;
  }
}

function isLostStarter({ name, origins }: Value): boolean {
  return name === '' && (origins & FROM.starter) !== 0;
}

function joined(parts: readonly Value[]): Value {
  if (parts[0]?.items) return listValue(parts.flatMap(itemsOf));
  const isText = parts.some(({ name, word }) => name !== 'number' && word !== UNKNOWN.word);
  return isText ? joinValues(parts) : namedValue('', originsOf(parts));
}

function store(object: Value, key: Word, value: Value): void {
  if (object.items) object.items = [UNKNOWN_ITEMS];
  else if (isKnown(key) && object.entries && object.entries.size < MAX_UNROLLED) object.entries.set(key, value);
}
