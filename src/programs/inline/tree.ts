/** The small tree that every language is lowered to. It keeps only what decides which values reach which calls. */
export type Tree =
  | { readonly is: 'text' | 'number'; readonly text: string }
  /** A name that the code never binds is the library's. */
  | { readonly is: 'variable'; readonly name: string }
  | { readonly is: 'member'; readonly object: Tree; readonly key: Tree }
  | CallTree
  /** Strings or lists, end to end. */
  | { readonly is: 'join'; readonly parts: readonly Tree[] }
  | { readonly is: 'list'; readonly items: readonly Tree[] }
  | { readonly is: 'spread'; readonly of: Tree }
  | { readonly is: 'map'; readonly entries: readonly Entry[] }
  /** The target is a variable, a member, or a list or map of targets. */
  | { readonly is: 'assign'; readonly target: Tree; readonly value: Tree; readonly declares: boolean }
  | FunctionTree
  | { readonly is: 'return'; readonly value: Tree }
  /** It has the value of its last part. */
  | { readonly is: 'block'; readonly parts: readonly Tree[] }
  /** It may be skipped. */
  | { readonly is: 'branch'; readonly body: Tree }
  | { readonly is: 'loop'; readonly target: Tree; readonly over: Tree; readonly body: Tree }
  /** Any other computation: its value is unknown, and made from its parts. */
  | { readonly is: 'other'; readonly parts: readonly Tree[] };

export interface CallTree {
  readonly is: 'call';
  readonly callee: Tree;
  readonly args: readonly Tree[];
  readonly keywords?: readonly Entry[];
}

export interface FunctionTree {
  readonly is: 'function';
  /** Targets; an `assign` gives a default. */
  readonly params: readonly Tree[];
  readonly body: Tree;
}

/** Without a key, the value's own entries are taken in. */
export type Entry = readonly [key: Tree | undefined, value: Tree];

/** The code cannot be followed; the message says why. */
export class Unreadable extends Error {}

export const NOTHING: Tree = { is: 'other', parts: [] };

export const TRUE: Tree = text('true');

/** Any jump out of a loop. */
export const BREAK: Tree = variable('break');

/** What a loop goes over when its condition never stops it. */
export const FOREVER: Tree = other([]);

export function text(value: string): Tree {
  return { is: 'text', text: value };
}

export function number(spelling: string): Tree {
  return { is: 'number', text: spelling };
}

export function variable(name: string): Tree {
  return { is: 'variable', name };
}

export function member(object: Tree, key: string | Tree): Tree {
  return { is: 'member', object, key: typeof key === 'string' ? text(key) : key };
}

export function call(callee: string | Tree, args: readonly Tree[], keywords?: readonly Entry[]): Tree {
  return { is: 'call', callee: typeof callee === 'string' ? variable(callee) : callee, args, keywords };
}

export function join(parts: readonly Tree[]): Tree {
  return { is: 'join', parts };
}

export function list(items: readonly Tree[]): Tree {
  return { is: 'list', items };
}

export function spread(of: Tree): Tree {
  return { is: 'spread', of };
}

export function returns(value: Tree): Tree {
  return { is: 'return', value };
}

export function returnStatement(value: Tree): Tree {
  return block([BREAK, returns(value)]);
}

export function assign(target: Tree, value: Tree, declares = false): Tree {
  return { is: 'assign', target, value, declares };
}

export function block(parts: readonly Tree[]): Tree {
  return { is: 'block', parts };
}

export function branch(body: Tree): Tree {
  return { is: 'branch', body };
}

export function loop(body: Tree, target = NOTHING, over = NOTHING): Tree {
  return { is: 'loop', target, over, body };
}

export function whileLoop(condition: Tree, body: Tree): Tree {
  return loop(block([condition, body]), NOTHING, isAlwaysTrue(condition) ? FOREVER : NOTHING);
}

/** `fork` counts, since it is true in the parent. */
function isAlwaysTrue(tree: Tree | undefined): boolean {
  switch (tree?.is) {
    case 'number':
      return Number(tree.text) > 0;
    case 'text':
      return tree.text === 'true';
    case 'variable':
      return tree.name === 'fork';
    case 'call':
      return isAlwaysTrue(tree.callee);
    case 'block':
      return isAlwaysTrue(tree.parts.at(-1));
    default:
      return false;
  }
}

export function other(parts: readonly Tree[]): Tree {
  return { is: 'other', parts };
}

/** A comparison: its value holds nothing of its operands. */
export function test(operands: readonly Tree[]): Tree {
  return block([...operands, NOTHING]);
}
