import { type Dialect, parseList, parseStatements } from '../loose-parser.ts';
import { type Group, isGroup, isOperator, type Token } from '../tokens.ts';
import { assign, loop, NOTHING, returns, type Tree, variable, whileLoop } from '../tree.ts';
import { RubyTokenizer } from './tokens.ts';

const DIALECT: Dialect = {
  concatenation: '+',
  arrow: '.',
  listsAreFlat: false,
  special: () => undefined,
  callback: (group) => (group.text === '{' || group.text === 'do' ? parseBlock(group.tokens) : undefined),
  compound: parseCompound,
};

export function parseRuby(source: string, depth = 0): Tree {
  return parseStatements(new RubyTokenizer(source, depth, parseRuby).tokenize(), DIALECT);
}

function parseCompound({ text, tokens }: Group): Tree {
  const [name, params] = tokens;
  if (text === '{' && isOperator(params, '=>')) return parseList(tokens, DIALECT).at(-1) ?? NOTHING;
  if (text === '{' || text === 'do') return parseBlock(tokens);
  if (text === 'while') {
    const end = tokens.findIndex((token) => isOperator(token, ';'));
    if (end > 0)
      return whileLoop(parseStatements(tokens.slice(0, end), DIALECT), parseStatements(tokens.slice(end), DIALECT));
  }
  if (text !== 'def' || name?.is !== 'word') return loop(parseStatements(tokens, DIALECT));
  const declared = isGroup(params, '(') ? params.tokens : undefined;
  return assign(variable(name.text), parseFunction(declared ?? [], tokens.slice(declared ? 2 : 1)));
}

function parseBlock(tokens: readonly Token[]): Tree {
  const end = isOperator(tokens[0], '|') ? tokens.findIndex((token, at) => at > 0 && isOperator(token, '|')) : -1;
  return parseFunction(tokens.slice(1, Math.max(end, 0)), tokens.slice(end + 1));
}

function parseFunction(params: readonly Token[], body: readonly Token[]): Tree {
  const value = parseStatements(body, DIALECT);
  return { is: 'function', params: parseList(params, DIALECT), body: returns(value) };
}
