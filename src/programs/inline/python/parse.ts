import { pythonParser } from '#inline-parsers';
import { decodeEscapes } from '../escapes.ts';
import {
  assign,
  block,
  branch,
  call,
  type Entry,
  join,
  list,
  loop,
  member,
  NOTHING,
  other,
  type Tree,
  test,
  text,
  Unreadable,
  variable,
} from '../tree.ts';

type Parsed = ReturnType<ReturnType<typeof pythonParser>['parse']>;
type Cursor = ReturnType<Parsed['cursor']>;

/** Recovering from errors takes several times the time and memory, so longer code must parse as it is. */
const MAX_RECOVERED_LENGTH = 1 << 16;
const NO_CHILDREN: readonly Syntax[] = [];

/** A node of Lezer's concrete tree. Keywords and punctuation are nodes too, named as they are written. */
interface Syntax {
  readonly name: string;
  readonly text: string;
  readonly from: number;
  readonly children: readonly Syntax[];
}

export function parsePython(code: string): Tree {
  const source = code.replace(/^\uFEFF/, '').replaceAll('\r\n', '\n');
  const parsed = parseConcretely(source);
  let hasError = false;
  parsed.iterate({
    enter({ type, node }): void {
      // The grammar lacks a `yield` with no value.
      hasError ||= type.isError && !node.parent?.name.startsWith('Yield');
    },
  });
  // It has a few more gaps, so what it recovers of the code is followed all the same.
  const tree = lower(readSyntax(parsed.cursor(), source));
  return hasError ? block([tree, call('syntax error', [])]) : tree;
}

function parseConcretely(source: string): Parsed {
  try {
    return pythonParser()
      .configure({ strict: source.length > MAX_RECOVERED_LENGTH })
      .parse(source);
  } catch (error) {
    throw error instanceof SyntaxError ? new Unreadable('cannot be parsed as Python') : error;
  }
}

function readSyntax(cursor: Cursor, source: string): Syntax {
  const { name, from, to } = cursor;
  const children: Syntax[] = [];
  if (cursor.firstChild()) {
    do if (cursor.name !== 'Comment') children.push(readSyntax(cursor, source));
    while (cursor.nextSibling());
    cursor.parent();
  }
  return { name, from, text: source.slice(from, to), children: children.length > 0 ? children : NO_CHILDREN };
}

function lower(node: Syntax | undefined): Tree {
  if (!node) return NOTHING;
  const { children } = node;
  switch (node.name) {
    case 'VariableName':
      return variable(node.text);
    case 'Number':
      return { is: 'number', text: node.text };
    case 'Boolean':
      return text(node.text.toLowerCase());
    case 'String':
    case 'FormatString':
      return lowerString(node);
    case 'ContinuedString':
      return join(children.map(lower));
    case 'ParenthesizedExpression':
    case 'AwaitExpression':
      return lower(children[1]);
    case 'ArrayExpression':
    case 'TupleExpression':
      return list(lowerItems(children.slice(1, -1)));
    case 'DictionaryExpression':
      return { is: 'map', entries: split(children.slice(1, -1), ',').map(lowerEntry) };
    case 'MemberExpression':
      return member(
        lower(children[0]),
        children[1]?.name === '.' ? (children[2]?.text ?? '') : lowerIndex(children[1]),
      );
    case 'CallExpression':
      return lowerCall(lower(children[0]), children[1]?.children.slice(1, -1) ?? []);
    case 'BinaryExpression':
      return lowerOperator(lower(children[0]), children[1]?.text ?? '', lower(children.at(-1)));
    case 'ComprehensionExpression':
    case 'ArrayComprehensionExpression':
    case 'SetComprehensionExpression':
    case 'DictionaryComprehensionExpression':
      return lowerComprehension(children.slice(1, -1));
    case 'LambdaExpression':
      return {
        is: 'function',
        params: lowerParams(children[1]),
        body: { is: 'return', value: lower(children.at(-1)) },
      };
    case 'AssignStatement':
    case 'NamedExpression':
      return split(children, 'AssignOp')
        .map(lowerTuple)
        .reduceRight((value, target) => assign(target, value, true));
    case 'UpdateStatement': {
      const [target, operator, ...value] = children;
      return assign(lower(target), lowerOperator(lower(target), operator?.text.slice(0, -1) ?? '', lowerTuple(value)));
    }
    case 'ScopeStatement':
      return block(lowerAll(children).map((name) => assign(name, NOTHING)));
    case 'ImportStatement':
      return lowerImport(children);
    case 'ReturnStatement':
      return { is: 'return', value: lowerTuple(children.slice(1)) };
    case 'FunctionDefinition': {
      const named = (name: string): Syntax | undefined => children.find((child) => child.name === name);
      const params = lowerParams(named('ParamList'));
      return assign(lower(named('VariableName')), { is: 'function', params, body: lower(named('Body')) }, true);
    }
    case 'ClassDefinition':
      return { is: 'function', params: [], body: block(lowerAll(children)) };
    case 'ForStatement':
      return lowerFor(children);
    case 'WhileStatement':
      return loop(block(lowerAll(children)));
    case 'WithStatement':
      return block([...split(children.slice(0, -1), ',').map(lowerContext), lower(children.at(-1))]);
    case 'IfStatement':
    case 'TryStatement':
    case 'MatchClause':
      return block(lowerAll(children).map(branch));
    case 'PrintStatement':
      return call('print', lowerAll(children));
    default:
      return other(lowerAll(children));
  }
}

/** Leaves out keywords, punctuation and operators. */
function lowerAll(nodes: readonly Syntax[]): Tree[] {
  return nodes.filter(({ name }) => /^[A-Z]/.test(name) && !name.endsWith('Op')).map(lower);
}

function split(nodes: readonly Syntax[], separator: string): Syntax[][] {
  const groups: Syntax[][] = [[]];
  for (const node of nodes) {
    if (node.name === separator) groups.push([]);
    else groups.at(-1)?.push(node);
  }
  return groups.filter((group) => group.length > 0);
}

function lowerItems(nodes: readonly Syntax[]): Tree[] {
  return split(nodes, ',').map(([first, second]) =>
    first?.text === '*' ? { is: 'spread', of: lower(second) } : lower(first),
  );
}

/** One expression, or several with commas and no brackets. */
function lowerTuple(nodes: readonly Syntax[]): Tree {
  return nodes.some(({ name }) => name === ',') ? list(lowerItems(nodes)) : lower(nodes[0]);
}

function lowerIndex(subscript: Syntax | undefined): Tree {
  return lowerTuple(subscript?.children.slice(1, -1) ?? []);
}

function lowerEntry(nodes: readonly Syntax[]): Entry {
  return [nodes[0]?.text === '**' ? undefined : lower(nodes[0]), lower(nodes.at(-1))];
}

function lowerString(node: Syntax): Tree {
  const [opening = '', prefix = '', quote = ''] = /^(\w*)('''|"""|'|")/.exec(node.text) ?? [];
  const literal = (from: number, to: number): Tree => {
    const raw = node.text.slice(from, to);
    const plain = node.name === 'FormatString' ? raw.replace(/([{}])\1/g, '$1') : raw;
    return text(/r/i.test(prefix) ? plain : decodeEscapes(plain, 'kept'));
  };
  const parts: Tree[] = [];
  let at = opening.length;
  for (const field of node.children.filter(({ name }) => name === 'FormatReplacement')) {
    const inner = field.children.slice(1, -1);
    const isPlain = inner.length === 1;
    parts.push(literal(at, field.from - node.from), isPlain ? lower(inner[0]) : other(lowerAll(inner)));
    at = field.from - node.from + field.text.length;
  }
  const last = literal(at, -quote.length);
  return parts.length > 0 ? join([...parts, last]) : last;
}

function lowerCall(callee: Tree, nodes: readonly Syntax[]): Tree {
  if (nodes.some(({ name }) => name === 'for')) return call(callee, [lowerComprehension(nodes)]);
  const args: Tree[] = [];
  const keywords: Entry[] = [];
  for (const group of split(nodes, ',')) {
    const [first, second, third] = group;
    if (first?.text === '**') keywords.push([undefined, lower(second)]);
    else if (second?.text === '=') keywords.push([text(first?.text ?? ''), lower(third)]);
    else if (second?.text === ':=') args.push(assign(lower(first), lower(third), true));
    else args.push(...lowerItems(group));
  }
  return { is: 'call', callee, args, keywords };
}

function lowerOperator(left: Tree, operator: string, right: Tree): Tree {
  if (operator === '+') return join([left, right]);
  if (operator === '/' || operator === '%') return call(member(left, operator), [right]);
  if (operator === 'and' || operator === 'or') return other([left, branch(right)]);
  return /^(in|not|is|[<>]|[<>=!]=)$/.test(operator) ? test([left, right]) : other([left, right]);
}

function lowerComprehension(nodes: readonly Syntax[]): Tree {
  const [element = [], ...clauses] = split(nodes, 'for');
  return clauses.reduceRight(
    (body, clause) => {
      const [targets = [], [over, ...conditions] = []] = split(clause, 'in');
      return loop(block([...lowerAll(conditions), body]), lowerTuple(targets), lower(over));
    },
    other(lowerAll(element)),
  );
}

function lowerFor(nodes: readonly Syntax[]): Tree {
  const position = (name: string): number => nodes.findIndex((node) => node.name === name);
  const target = lowerTuple(nodes.slice(position('for') + 1, position('in')));
  const over = lowerTuple(nodes.slice(position('in') + 1, position('Body')));
  const [body = NOTHING, ...otherwise] = lowerAll(nodes.slice(position('Body')));
  return block([loop(body, target, over), ...otherwise.map(branch)]);
}

function lowerContext(nodes: readonly Syntax[]): Tree {
  const [context = NOTHING, name] = lowerAll(nodes);
  return name ? assign(name, context, true) : context;
}

function lowerParams(node: Syntax | undefined): Tree[] {
  const inner = node?.children.filter(({ name }) => name !== '(' && name !== ')' && name !== 'TypeDef') ?? [];
  return split(inner, ',').map((group) => {
    const [name = NOTHING, fallback] = lowerAll(group);
    if (group[0]?.text === '*') return { is: 'spread', of: name };
    return fallback ? assign(name, fallback) : name;
  });
}

function lowerImport(nodes: readonly Syntax[]): Tree {
  const spell = (parts: readonly Syntax[]): string => parts.map((part) => part.text).join('');
  const keyword = nodes.findIndex(({ name }) => name === 'import');
  const source = spell(nodes.slice(1, keyword));
  const names = nodes
    .slice(keyword + 1)
    .flatMap((node) => (node.name === 'importList' ? node.children.slice(1, -1) : node));
  const bindings = split(names, ',').map((group) => {
    const [name = '', alias] = split(group, 'as').map(spell);
    if (name === '*') return call('import *', [text(source)]);
    if (source !== '') return assign(variable(alias ?? name), member(call('import', [text(source)]), name), true);
    const bound = alias ?? name.replace(/\..*/, '');
    return assign(variable(bound), call(alias ? 'import' : '__import__', [text(name)]), true);
  });
  return block(bindings);
}
