import type { KeyPath } from './policy-error.ts';

export interface Document {
  readonly value: unknown;
  /** The line of an entry, or of the nearest one that holds it. */
  lineOf(path: KeyPath): number | Promise<number>;
}

/** Parses TOML, or for a file named `.json` or `.jsonc`, JSON that may have comments and trailing commas. */
export async function parseDocument(file: string, text: string): Promise<Document> {
  if (/\.jsonc?$/i.test(file)) return (await import('./json.ts')).parseJson(file, text);
  return (await import('./toml.ts')).parseToml(file, text);
}
