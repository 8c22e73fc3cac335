import type { KeyPath } from '../../policy/formats/policy-error.ts';

/** Edits the text of a settings file, leaving every other character where it is. */
export interface Syntax {
  /** `undefined` or `null` for a text with no value. Throws on a text that it cannot parse. */
  parse(path: string, text: string): unknown;
  /** Appends to the list at `at`, or with a `key` to the object there. */
  insert(text: string, at: KeyPath, key: string | undefined, value: unknown): string;
  /** Undoes an `insert`. */
  remove(text: string, at: KeyPath): string;
}

export async function syntaxOf(path: string): Promise<Syntax> {
  return path.endsWith('.yaml') ? import('./yaml-syntax.ts') : import('./json-syntax.ts');
}

export function splice(text: string, start: number, end: number, inserted = ''): string {
  return text.slice(0, start) + inserted + text.slice(end);
}

export function lineEndingOf(text: string): string {
  return /\r\n?|\n/.exec(text)?.[0] ?? '\n';
}

export function lineStart(text: string, offset: number): number {
  const before = text.slice(0, offset);
  return Math.max(before.lastIndexOf('\n'), before.lastIndexOf('\r')) + 1;
}
