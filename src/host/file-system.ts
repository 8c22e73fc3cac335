import { lstatSync, readdirSync, realpathSync, type Stats } from 'node:fs';
import type { FileStat, FileSystem } from '../programs/file-system.ts';
import { parentOf } from '../programs/paths.ts';
import { Readings, sharedReadings } from './file-readings.ts';
import { findOriginal } from './originals.ts';
import { attempt, readStart, statOf } from './regular-file.ts';

const HEAD_BYTES = 256;
const DEFAULT_MAX_BYTES = 16 * 1024 * 1024;
/** These name something else in each process, so guard's view says nothing of the command's. */
const PER_PROCESS = /^\/(proc\/(thread-)?self|dev\/(fd|std(in|out|err)))(\/|$)/;
/** The kernel makes up their entries, and leaves their times alone. */
const MADE_UP = /^\/(proc|sys|dev)(\/|$)/;

const NO_NAME = /^\/\.{0,2}$/;
const SYSTEM_PROGRAM = /^(\/usr)?\/(s?bin\/[^/]+|lib(exec)?(\/[^/.][^/]*)+)$/;
const GIT_CONFIGURATION = /(gitconfig|git\/config)$/;
const SMALL_BYTES = 64 * 1024;
const MOST_NAMES_KEPT = 256;
const NO_THROW = { throwIfNoEntry: false } as const;

/** A path as one view found it. */
interface Entry {
  readonly stat: FileStat;
  readonly isLink: boolean;
  readonly readings: Readings;
}

/** The real files. A view remembers its answers, so take a new one (it costs nothing) for each analysis. */
export function hostFileSystem(): FileSystem {
  return new HostFileSystem();
}

class HostFileSystem implements FileSystem {
  readonly #entries = new Map<string, Entry | null>();
  #realParents: Map<string, string> | undefined;

  readFile(path: string, maxBytes = DEFAULT_MAX_BYTES): string | undefined {
    const own = this.#regularFile(path);
    if (!own || own.stats.size > maxBytes) return undefined;
    const { size } = own.stats;
    // Nearly every git command reads the same few files.
    const readings = size <= SMALL_BYTES && GIT_CONFIGURATION.test(path) ? sharedReadings(path, own) : own;
    if (readings.text === undefined) {
      const bytes = readStart(path, size + 1);
      // Any other length means a file that is being written, or one that the kernel makes up at each read.
      readings.text = bytes?.length === size ? bytes.toString() : null;
    }
    return readings.text ?? undefined;
  }

  stat(path: string): FileStat | undefined {
    return this.#entry(path)?.stat;
  }

  realPath(path: string): string | undefined {
    const entry = this.#entry(path);
    if (!entry) return undefined;
    const { stat, isLink, readings: own } = entry;
    // Only root can move these directories. A link could come to name the same file, unchanged, by another of its names.
    const isSteady = stat.kind === 'file' && (!isLink || own.stats.nlink === 1) && SYSTEM_PROGRAM.test(path);
    const readings = isSteady ? sharedReadings(path, own) : own;
    if (readings.realPath === undefined) readings.realPath = this.#resolve(path, entry) ?? null;
    return readings.realPath ?? undefined;
  }

  readDirectory(path: string): readonly string[] | undefined {
    const entry = this.#entry(path);
    if (entry?.stat.kind !== 'directory') return undefined;
    const readings = MADE_UP.test(path) ? entry.readings : sharedReadings(path, entry.readings);
    const names = readings.names ?? attempt(() => readdirSync(path));
    if (names && names.length <= MOST_NAMES_KEPT) readings.names = names;
    return names;
  }

  readHead(path: string): string | undefined {
    const own = this.#regularFile(path);
    if (!own) return undefined;
    const readings = sharedReadings(path, own);
    if (readings.head === undefined) readings.head = readStart(path, HEAD_BYTES)?.toString('latin1') ?? null;
    return readings.head ?? undefined;
  }

  originalOf(path: string): string | undefined {
    const own = this.#regularFile(path);
    const realPath = own && this.realPath(path);
    if (!own || !realPath) return undefined;
    const readings = sharedReadings(realPath, own);
    if (readings.original === undefined) readings.original = findOriginal(realPath, own.stats) ?? null;
    return readings.original ?? undefined;
  }

  /** realpath(3) asks about every component, so the entries of one directory share its answer. */
  #resolve(path: string, { stat, isLink }: Entry): string | undefined {
    const name = path.slice(path.lastIndexOf('/'));
    if (isLink || NO_NAME.test(name)) return askRealPath(path);
    const directory = parentOf(path);
    const parent = stat.kind === 'directory' ? this.#realParents?.get(directory) : this.realPath(directory);
    if (parent !== undefined) return parent === '/' ? name : parent + name;
    const real = askRealPath(path);
    if (real) this.#realParents = (this.#realParents ?? new Map()).set(directory, parentOf(real));
    return real;
  }

  #regularFile(path: string): Readings | undefined {
    const entry = this.#entry(path);
    return entry?.stat.kind === 'file' ? entry.readings : undefined;
  }

  #entry(path: string): Entry | null {
    let entry = this.#entries.get(path);
    if (entry === undefined) {
      entry = path[0] !== '/' || PER_PROCESS.test(path) ? null : this.#look(path);
      this.#entries.set(path, entry);
    }
    return entry;
  }

  /** Most paths that are asked about do not exist, and a directory that this view has seen can say so for nothing. */
  #look(path: string): Entry | null {
    const directory = parentOf(path);
    const parent = this.#entries.get(directory);
    if (parent === null) return null;
    const listing = parent && !MADE_UP.test(path) ? sharedReadings(directory, parent.readings) : undefined;
    if (listing?.absent?.has(path)) return null;
    const own = attempt(() => lstatSync(path, NO_THROW) ?? null);
    if (own === null && listing && (listing.absent?.size ?? 0) < MOST_NAMES_KEPT)
      listing.absent = (listing.absent ?? new Set<string>()).add(path);
    const isLink = own?.isSymbolicLink() ?? false;
    const stats = isLink ? statOf(path) : own;
    return stats ? { stat: fileStatOf(stats), isLink, readings: new Readings(stats) } : null;
  }
}

function askRealPath(path: string): string | undefined {
  return attempt(() => realpathSync.native(path));
}

function fileStatOf(stats: Stats): FileStat {
  const kind = stats.isFile() ? 'file' : stats.isDirectory() ? 'directory' : 'other';
  return { kind, executable: (stats.mode & 0o111) !== 0, changedAt: stats.ctimeMs };
}
