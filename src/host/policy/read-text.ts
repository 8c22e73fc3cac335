import { readFileSync, statSync } from 'node:fs';
import { PolicyError } from '../../policy/formats/policy-error.ts';

const MAX_BYTES = 1024 * 1024;

export function readText(file: string): string {
  try {
    const stats = statSync(file);
    if (!stats.isFile()) throw new Error('not a regular file');
    if (stats.size > MAX_BYTES) throw new Error('larger than 1 MiB');
    return new TextDecoder('utf-8', { fatal: true }).decode(readFileSync(file));
  } catch (error) {
    throw new PolicyError(file, undefined, `cannot be read: ${(error as Error).message}`);
  }
}
