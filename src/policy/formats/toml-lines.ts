import { type AST, getStaticTOMLValue, parseTOML } from 'toml-eslint-parser';
import type { KeyPath } from './policy-error.ts';

type Entry = AST.TOMLTable | AST.TOMLKeyValue | AST.TOMLContentNode;

/** The first line that spells out the most of a key path. */
export function findLine(text: string, wanted: KeyPath): number {
  let best = { depth: 0, line: 1 };
  const visit = (node: Entry, parentPath: KeyPath): void => {
    const path =
      node.type === 'TOMLTable'
        ? node.resolvedKey
        : node.type === 'TOMLKeyValue'
          ? [...parentPath, ...getStaticTOMLValue(node.key)]
          : parentPath;
    const depth = Math.min(path.length, wanted.length);
    if (path.slice(0, depth).some((key, at) => key !== wanted[at])) return;
    if (depth > best.depth) best = { depth, line: node.loc.start.line };
    if (node.type === 'TOMLKeyValue') visit(node.value, path);
    else if (node.type === 'TOMLArray') for (const [at, item] of node.elements.entries()) visit(item, [...path, at]);
    else if (node.type !== 'TOMLValue') for (const child of node.body) visit(child, path);
  };
  for (const node of parseTOML(text, { tomlVersion: '1.1' }).body[0].body) visit(node, []);
  return best.line;
}
