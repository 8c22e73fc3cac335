import { type Dialect, flatList, parseList, parseStatements } from '../loose-parser.ts';
import { isGroup, isOperator, isWord, type Token } from '../tokens.ts';
import { assign, block, call, loop, member, spread, TRUE, type Tree, variable, whileLoop } from '../tree.ts';
import { PerlTokenizer } from './tokens.ts';

const DIALECT: Dialect = {
  concatenation: '.',
  arrow: '->',
  listsAreFlat: true,
  special: parseSpecialForm,
  callback: () => undefined,
  compound: ({ tokens }) => loop(parseStatements(tokens, DIALECT)),
};

export function parsePerl(source: string, depth = 0): Tree {
  return parseStatements(new PerlTokenizer(source, depth, parsePerl).tokenize(), DIALECT);
}

function parseSpecialForm(tokens: readonly Token[]): Tree | undefined {
  const [keyword, name] = tokens;
  const [header, last] = tokens.slice(-2);
  const array = isGroup(name, '(') ? name.tokens[0] : name;
  if (isWord(keyword, 'push') && array?.is === 'value' && array.tree.is === 'spread') {
    return call(member(array.tree.of, 'push'), parseList(tokens.slice(1), DIALECT));
  }
  if (!isGroup(last, '{')) return undefined;
  if (isWord(keyword, 'sub') && name?.is === 'word') {
    const body = parseStatements(last.tokens, DIALECT);
    return assign(variable(name.text), { is: 'function', params: [spread(variable('@_'))], body });
  }
  if (tokens.length === 3 && isGroup(header, '(') && (isOperator(keyword, 'while') || isEndlessFor(header.tokens))) {
    const isEmpty = header.tokens.every((token) => isOperator(token, ';'));
    return whileLoop(isEmpty ? TRUE : parseStatements(header.tokens, DIALECT), parseStatements(last.tokens, DIALECT));
  }
  if (isOperator(keyword, 'for', 'foreach') && isGroup(header, '(')) {
    const target = name?.is === 'value' ? name.tree : variable('$_');
    return loop(parseStatements(last.tokens, DIALECT), target, flatList(parseList(header.tokens, DIALECT)));
  }
  if (!isOperator(keyword, 'if', 'unless', 'while', 'until')) return undefined;
  return loop(block(tokens.flatMap((token) => (token.is === 'group' ? DIALECT.compound(token) : []))));
}

/** The header of `for (;;)`. */
function isEndlessFor(header: readonly Token[]): boolean {
  return header.length === 2 && header.every((token) => isOperator(token, ';'));
}
