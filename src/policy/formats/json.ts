import {
  findNodeAtLocation,
  getNodeValue,
  type Node,
  type ParseError,
  parseTree,
  printParseErrorCode,
} from 'jsonc-parser';
import type { Document } from './document.ts';
import { type KeyPath, PolicyError } from './policy-error.ts';

export function parseJson(file: string, text: string): Document {
  const lineAt = (offset: number): number => text.slice(0, offset).split(/\r\n?|\n/).length;
  const errors: ParseError[] = [];
  const tree = parseTree(text, errors, { allowTrailingComma: true });
  const [error] = errors;
  if (error) throw new PolicyError(file, lineAt(error.offset), `invalid JSON: ${describe(error)}`);
  const root = tree as Node;
  const repeated = findRepeatedKey(root);
  if (repeated) throw new PolicyError(file, lineAt(repeated.offset), `the key "${repeated.value}" is given twice`);

  const lineOf = (path: KeyPath): number => {
    const node = findNodeAtLocation(root, [...path]);
    return node ? lineAt((node.parent?.type === 'property' ? node.parent : node).offset) : lineOf(path.slice(0, -1));
  };
  return { value: getNodeValue(root), lineOf };
}

function describe({ error }: ParseError): string {
  return printParseErrorCode(error)
    .replace(/(?<=.)[A-Z]/g, ' $&')
    .toLowerCase();
}

/** The later value would silently replace the earlier, and its rules with it. */
function findRepeatedKey(node: Node): Node | undefined {
  const seen = new Set<unknown>();
  for (const child of node.children ?? []) {
    const key = child.type === 'property' ? child.children?.[0] : undefined;
    if (key && seen.has(key.value)) return key;
    seen.add(key?.value);
    const inner = findRepeatedKey(child);
    if (inner) return inner;
  }
  return undefined;
}
