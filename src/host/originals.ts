import { readdirSync, realpathSync, type Stats } from 'node:fs';
import { addToGroup } from '../programs/groups.ts';
import { parentOf, SYSTEM_DIRECTORIES } from '../programs/paths.ts';
import { isOwnLauncher } from './controls/installation.ts';
import { attempt, readStart, statOf } from './regular-file.ts';

/** An ELF file's headers and build id lie within this, so different programs nearly always differ here. */
const FIRST_BYTES = 4096;

let index: { readonly stamp: string; readonly bySize: ReadonlyMap<number, readonly string[]> } | undefined;

/** The installed program of which the file at `realPath` is a hard link or a copy. */
export function findOriginal(realPath: string, stats: Stats): string | undefined {
  if (isOwnLauncher(realPath)) return realPath;
  if (stats.size === 0 || SYSTEM_DIRECTORIES.includes(parentOf(realPath))) return undefined;
  return programsBySize()
    .get(stats.size)
    ?.find((program) => isSameFile(statOf(program), stats) || haveSameBytes(program, realPath, stats.size));
}

/** Built on first use, and again once a program is installed or removed. */
function programsBySize(): ReadonlyMap<number, readonly string[]> {
  const stamp = SYSTEM_DIRECTORIES.map((directory) => statOf(directory)?.mtimeMs).join();
  if (index?.stamp === stamp) return index.bySize;
  const bySize = new Map<number, string[]>();
  for (const directory of new Set(
    SYSTEM_DIRECTORIES.flatMap((path) => attempt(() => realpathSync.native(path)) ?? []),
  )) {
    for (const entry of attempt(() => readdirSync(directory, { withFileTypes: true })) ?? []) {
      const path = `${directory}/${entry.name}`;
      const size = entry.isFile() ? statOf(path)?.size : undefined;
      if (size) addToGroup(bySize, size, path);
    }
  }
  index = { stamp, bySize };
  return bySize;
}

function isSameFile(left: Stats | undefined, right: Stats): boolean {
  return left?.ino === right.ino && left.dev === right.dev;
}

function haveSameBytes(left: string, right: string, size: number): boolean {
  return [FIRST_BYTES, size].every((length) => {
    const bytes = readStart(left, length);
    return bytes !== undefined && readStart(right, length)?.equals(bytes);
  });
}
