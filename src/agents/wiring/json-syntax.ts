// jsonc-parser's own `modify` reformats neighbouring lines and drops comments, so this splices at its tree's offsets.
import { createScanner, findNodeAtLocation, type Node, parseTree, stripComments } from 'jsonc-parser';
import { parseJson } from '../../policy/formats/json.ts';
import type { KeyPath } from '../../policy/formats/policy-error.ts';
import { lineEndingOf, lineStart, splice } from './syntax.ts';

export function parse(path: string, text: string): unknown {
  // Through text, because the parser's objects have no prototype.
  return stripComments(text).trim() === '' ? undefined : JSON.parse(JSON.stringify(parseJson(path, text).value));
}

export function insert(text: string, at: KeyPath, key: string | undefined, value: unknown): string {
  const eol = lineEndingOf(text);
  if (!parseTree(text)) return insert(`${text}${/[^\r\n]$/.test(text) ? eol : ''}{}${eol}`, at, key, value);
  const container = nodeAt(text, at);
  const last = container.children?.at(-1);
  const label = key === undefined ? '' : `${JSON.stringify(key)}: `;
  const close = endOf(container) - 1;
  const unit = /^[ \t]+(?=")/m.exec(text)?.[0] ?? '  ';
  const outer = indentAt(text, container.offset);
  const isOnOneLine = lineStart(text, close) <= container.offset;
  if (last && isOnOneLine) return splice(text, endOf(last), endOf(last), `, ${label}${JSON.stringify(value)}`);

  const indent = last ? indentAt(text, last.offset) : outer + unit;
  const entry = `\n${label}${JSON.stringify(value, null, unit)}`.replaceAll('\n', eol + indent);
  // After any comments, which belong to what is already there.
  const end = text.slice(0, close).trimEnd().length;
  if (!last) return splice(text, end, end, end === container.offset + 1 ? entry + eol + outer : entry);
  if (commaAfter(text, last) !== undefined) return splice(text, end, end, `${entry},`);
  return splice(splice(text, end, end, entry), endOf(last), endOf(last), ',');
}

export function remove(text: string, at: KeyPath): string {
  const found = nodeAt(text, at);
  const node = found.parent?.type === 'property' ? found.parent : found;
  const container = node.parent as Node;
  const siblings = container.children ?? [];
  const previous = siblings[siblings.indexOf(node) - 1];
  const ownComma = commaAfter(text, node);
  const comma = ownComma ?? (previous && commaAfter(text, previous));
  // A NUL, which JSON cannot hold, keeps the offsets until the entry is gone too.
  const marked = comma === undefined ? text : splice(text, comma, comma + 1, '\0');
  const spaced = marked.slice(0, node.offset);
  const before = spaced.trimEnd();
  let after = marked.slice(endOf(node));
  const isFirst = before.length === container.offset + 1;
  // An empty container was given a line for its bracket.
  const closing = lineEndingOf(text) + indentAt(text, container.offset);
  if (isFirst && siblings.length === 1 && after.startsWith(closing)) after = after.slice(closing.length);
  const endsInComment = !stripComments(`${before}!`).endsWith('!');
  const wouldBeSwallowed = endsInComment && !/^\0?[ \t]*[\r\n]/.test(after);
  if (isFirst && spaced === before) after = after.replace(/^\0 /, '');
  return ((wouldBeSwallowed ? spaced : before) + after).replace('\0', '');
}

function nodeAt(text: string, at: KeyPath): Node {
  return findNodeAtLocation(parseTree(text, [], { allowTrailingComma: true }) as Node, [...at]) as Node;
}

function commaAfter(text: string, node: Node): number | undefined {
  const scanner = createScanner(text, true);
  scanner.setPosition(endOf(node));
  scanner.scan();
  return text[scanner.getTokenOffset()] === ',' ? scanner.getTokenOffset() : undefined;
}

function endOf({ offset, length }: Node): number {
  return offset + length;
}

function indentAt(text: string, offset: number): string {
  return /^[ \t]*/.exec(text.slice(lineStart(text, offset)))?.[0] ?? '';
}
