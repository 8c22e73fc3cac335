// Printing a `yaml` document normalises its indentation and quoting, so this splices at its nodes' ranges.
import { isCollection, isMap, isPair, type Node, type Pair, parseDocument, stringify } from 'yaml';
import type { KeyPath } from '../../policy/formats/policy-error.ts';
import { lineEndingOf, lineStart, splice } from './syntax.ts';

export function parse(path: string, text: string): unknown {
  const document = parseDocument(text);
  const [error] = document.errors;
  if (error) throw new Error(`${path}: invalid YAML: ${error.message.split(':\n')[0]}`);
  return document.toJS();
}

export function insert(text: string, at: KeyPath, key: string | undefined, value: unknown): string {
  const container = nodeAt(text, at);
  const entry = key === undefined ? [value] : { [key]: value };
  if (!container) return withBlock(text, text.length, 0, entry);
  const [start, end] = rangeOf(container);
  if (!isCollection(container)) {
    const column = at.length === 0 ? 0 : columnOf(text, nodeAt(text, at.slice(0, -1)) as Node) + 2;
    return withBlock(splice(text, start, end), start, column, entry);
  }
  if (!container.flow) return withBlock(text, contentEnd(text, container), columnOf(text, container), entry);
  const inline = JSON.stringify(entry)
    .slice(1, -1)
    .replace(/^("\w+":)/, '$1 ');
  return splice(text, start + 1, start + 1, container.items.length > 0 ? `${inline}, ` : inline);
}

export function remove(text: string, at: KeyPath): string {
  const container = nodeAt(text, at.slice(0, -1));
  if (!isCollection(container)) return text;
  const step = at.at(-1);
  const item = isMap(container)
    ? container.items.find(({ key }) => String(key) === step)
    : container.items[step as number];
  const [start] = rangeOf((isPair(item) ? item.key : item) as Node);
  const end = contentEnd(text, item as Node | Pair);
  if (container.flow) return text.slice(0, start) + text.slice(end).replace(/^\s*, ?/, '');
  const [from, to] = [lineStart(text, start), lineEnd(text, end)];
  if (from === 0) return text.slice(to).replace(/^\r?\n/, '');
  return text.slice(0, from).replace(/\r?\n$/, '') + text.slice(to);
}

/** Puts the entry on lines of its own, below the line that holds `offset`. */
function withBlock(text: string, offset: number, column: number, entry: unknown): string {
  const eol = lineEndingOf(text);
  const lines = stringify(entry, { lineWidth: 0 }).trimEnd().split('\n');
  const block = lines.map((line) => ' '.repeat(column) + line).join(eol);
  const end = lineEnd(text, offset);
  return splice(text, end, end, lineStart(text, end) === end ? block + eol : eol + block);
}

function nodeAt(text: string, at: KeyPath): Node | null {
  return (parseDocument(text).getIn(at, true) as Node | undefined) ?? null;
}

/** Where the last value within it ends, before any comment. */
function contentEnd(text: string, node: Node | Pair): number {
  if (isPair(node)) return contentEnd(text, (node.value ?? node.key) as Node);
  if (isCollection(node) && !node.flow) return contentEnd(text, node.items.at(-1) as Node | Pair);
  return text.slice(0, rangeOf(node)[1]).trimEnd().length;
}

function rangeOf({ range }: Node): readonly [number, number, number] {
  return range ?? [0, 0, 0];
}

function columnOf(text: string, node: Node): number {
  const [start] = rangeOf(node);
  return start - lineStart(text, start);
}

function lineEnd(text: string, offset: number): number {
  return offset + text.slice(offset).search(/[\r\n]|$/);
}
