import { readFileSync, statSync } from 'node:fs';
import type { KeyPath } from './policy-error.ts';
import { PolicyError } from './policy-error.ts';

export interface Document {
  readonly value: unknown;
  /** The line of an entry, or of the nearest one that holds it. */
  lineOf(path: KeyPath): number | Promise<number>;
}

const MAX_BYTES = 1024 * 1024;

/** Reads a TOML file, or one named `.json` or `.jsonc`, which may have comments and trailing commas. */
export async function readDocument(file: string): Promise<Document> {
  const text = readText(file);
  if (/\.jsonc?$/i.test(file)) return (await import('./json.ts')).parseJson(file, text);
  return (await import('./toml.ts')).parseToml(file, text);
}

function readText(file: string): string {
  try {
    const stats = statSync(file);
    if (!stats.isFile()) throw new Error('not a regular file');
    if (stats.size > MAX_BYTES) throw new Error('larger than 1 MiB');
    return new TextDecoder('utf-8', { fatal: true }).decode(readFileSync(file));
  } catch (error) {
    throw new PolicyError(file, undefined, `cannot be read: ${(error as Error).message}`);
  }
}
