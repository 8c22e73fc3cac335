import { lstatSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { digestOf } from '../digest.ts';
import { readStart } from '../regular-file.ts';

const MAX_ENTRIES = 256;
const MAX_BYTES = 32 * 2 ** 20;
const PREVIEW_BYTES = 8192;

/** A custom guard's whole directory: a file that no manifest names could still be imported by its program. */
export interface Bundle {
  readonly directory: string;
  /** Sorted by name. */
  readonly files: readonly BundleFile[];
  /** SHA-256 over the name, executable bit and contents of each file. */
  readonly hash: string;
}

export interface BundleFile {
  /** Relative to the directory. */
  readonly name: string;
  readonly executable: boolean;
  readonly bytes: Buffer;
}

export function readBundle(directory: string): Bundle {
  const files: BundleFile[] = [];
  const names = readdirSync(directory);
  let size = 0;
  for (const name of names) {
    const path = join(directory, name);
    const stats = lstatSync(path);
    size += stats.size;
    if (names.length > MAX_ENTRIES) throw new Error(`${directory} has more than ${MAX_ENTRIES} entries`);
    if (size > MAX_BYTES) throw new Error(`${directory} is larger than ${MAX_BYTES / 2 ** 20} MiB`);
    if (stats.isDirectory()) {
      names.push(...readdirSync(path).map((below) => join(name, below)));
      continue;
    }
    if (!stats.isFile()) throw new Error(`${path} is a link or a special file, whose contents cannot be pinned`);
    const bytes = readStart(path, stats.size);
    if (!bytes) throw new Error(`${path} cannot be read`);
    files.push({ name, executable: (stats.mode & 0o111) !== 0, bytes });
  }
  files.sort((a, b) => (a.name < b.name ? -1 : 1));
  const listing = files.map(({ name, executable, bytes }) => [name, executable, digestOf(bytes)]);
  return { directory, files, hash: digestOf(JSON.stringify(listing)) };
}

/** The start of a file, for a person to review. The lines have yet to be made printable. */
export function previewOf({ bytes }: BundleFile): string[] {
  const start = bytes.subarray(0, PREVIEW_BYTES);
  if (start.includes(0)) return [`(binary, ${bytes.length} bytes)`];
  const lines = start.toString().trimEnd().split(/\r?\n/);
  return bytes.length > start.length ? [...lines, `(${bytes.length - start.length} more bytes)`] : lines;
}
