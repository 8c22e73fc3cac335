import type { Stats } from 'node:fs';
import { Recent } from '../programs/recent.ts';
import { isSettled } from './regular-file.ts';

/** What has been read of one state of a file. `null` is a read that failed. */
export class Readings {
  head: string | null | undefined;
  text: string | null | undefined;
  realPath: string | null | undefined;
  /** The installed program that it is a copy of. */
  original: string | null | undefined;
  /** For a directory, its entries, and paths in it that name nothing. */
  names: readonly string[] | undefined;
  absent: Set<string> | undefined;

  constructor(readonly stats: Stats) {}
}

const lasting = new Recent<Readings>(1024);

/** The readings that serve all who find the file in this state; `own` while the file is too young to tell. */
export function sharedReadings(path: string, own: Readings): Readings {
  const { stats } = own;
  const known = lasting.peek(path);
  if (known?.stats.ctimeMs === stats.ctimeMs && known.stats.ino === stats.ino && known.stats.dev === stats.dev)
    return known;
  return isSettled(stats) ? lasting.set(path, new Readings(stats)) : own;
}
