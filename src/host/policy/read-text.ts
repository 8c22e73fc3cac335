import { existsSync, lstatSync, readFileSync, statSync } from 'node:fs';
import { dirname } from 'node:path';
import { PolicyError } from '../../policy/formats/policy-error.ts';

const MEBIBYTE = 2 ** 20;
export const MAX_TEXT_BYTES = MEBIBYTE;

export function readText(file: string, { maxBytes = MAX_TEXT_BYTES, keepsBom = false } = {}): string {
  try {
    const stats = statSync(file);
    if (!stats.isFile()) throw new Error('not a regular file');
    if (stats.size > maxBytes) throw new Error(`larger than ${maxBytes / MEBIBYTE} MiB`);
    return new TextDecoder('utf-8', { fatal: true, ignoreBOM: keepsBom }).decode(readFileSync(file));
  } catch (error) {
    throw new PolicyError(file, undefined, `cannot be read: ${(error as Error).message}`);
  }
}

/** A dangling link counts, and so fails to load: its rules were meant to hold. */
export function isPresent(path: string): boolean {
  try {
    return lstatSync(path, { throwIfNoEntry: false }) !== undefined;
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    // A home that cannot be entered, as after `su`, is not this user's and holds no rules of theirs.
    if (code === 'ENOTDIR' || (code === 'EACCES' && !existsSync(dirname(path)))) return false;
    throw new PolicyError(path, undefined, `cannot be read: ${message}`);
  }
}
