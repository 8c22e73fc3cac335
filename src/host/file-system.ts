import { readdirSync, realpathSync, type Stats } from 'node:fs';
import type { FileStat, FileSystem } from '../programs/file-system.ts';
import { Recent } from '../programs/recent.ts';
import { findOriginal } from './originals.ts';
import { attempt, isSettled, readStart, statOf } from './regular-file.ts';

const HEAD_BYTES = 256;
const DEFAULT_MAX_BYTES = 16 * 1024 * 1024;
/** These name something else in each process, so guard's view says nothing of the command's. */
const PER_PROCESS = /^\/(proc\/(thread-)?self|dev\/(fd|std(in|out|err)))(\/|$)/;

const SYSTEM_PROGRAM = /^(\/usr)?\/s?bin\/[^/]+$/;
const GIT_CONFIGURATION = /(gitconfig|git\/config)$/;
const SMALL_BYTES = 64 * 1024;

/** What has been read of one state of a file. `null` is a read that failed. */
class Readings {
  head: string | null | undefined;
  text: string | null | undefined;
  realPath: string | null | undefined;

  constructor(readonly stats: Stats) {}
}

/** A path as one view found it. */
interface Entry {
  readonly stat: FileStat;
  readonly readings: Readings;
}

/** By path, readings that serve every view which finds the file unchanged. */
const lasting = new Recent<Readings>(1024);

/** The real files. A view remembers its answers, so take a new one (it costs nothing) for each analysis. */
export function hostFileSystem(): FileSystem {
  return new HostFileSystem();
}

class HostFileSystem implements FileSystem {
  readonly #entries = new Map<string, Entry | null>();

  readFile(path: string, maxBytes = DEFAULT_MAX_BYTES): string | undefined {
    const own = this.#regularFile(path);
    if (!own || own.stats.size > maxBytes) return undefined;
    const { size } = own.stats;
    // Nearly every git command reads the same few files.
    const readings = size <= SMALL_BYTES && GIT_CONFIGURATION.test(path) ? shared(path, own) : own;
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
    const { stat, readings: own } = entry;
    // A file with one name keeps it for as long as it is unchanged, where only root can move the directories above it.
    const readings =
      stat.kind === 'file' && own.stats.nlink === 1 && SYSTEM_PROGRAM.test(path) ? shared(path, own) : own;
    if (readings.realPath === undefined) readings.realPath = attempt(() => realpathSync.native(path)) ?? null;
    return readings.realPath ?? undefined;
  }

  readDirectory(path: string): readonly string[] | undefined {
    return this.stat(path)?.kind === 'directory' ? attempt(() => readdirSync(path)) : undefined;
  }

  readHead(path: string): string | undefined {
    const own = this.#regularFile(path);
    if (!own) return undefined;
    const readings = shared(path, own);
    if (readings.head === undefined) readings.head = readStart(path, HEAD_BYTES)?.toString('latin1') ?? null;
    return readings.head ?? undefined;
  }

  originalOf(path: string): string | undefined {
    const stats = this.#regularFile(path)?.stats;
    const realPath = stats && this.realPath(path);
    return stats && realPath ? findOriginal(realPath, stats) : undefined;
  }

  #regularFile(path: string): Readings | undefined {
    const entry = this.#entry(path);
    return entry?.stat.kind === 'file' ? entry.readings : undefined;
  }

  #entry(path: string): Entry | null {
    let entry = this.#entries.get(path);
    if (entry === undefined) {
      const stats = PER_PROCESS.test(path) ? undefined : statOf(path);
      entry = stats ? { stat: fileStatOf(stats), readings: new Readings(stats) } : null;
      this.#entries.set(path, entry);
    }
    return entry;
  }
}

function fileStatOf(stats: Stats): FileStat {
  const kind = stats.isFile() ? 'file' : stats.isDirectory() ? 'directory' : 'other';
  return { kind, executable: (stats.mode & 0o111) !== 0, changedAt: stats.ctimeMs };
}

/** The lasting readings of this state of the file; the view's own while the file is too young to tell. */
function shared(path: string, own: Readings): Readings {
  const { stats } = own;
  const known = lasting.peek(path);
  if (known?.stats.ctimeMs === stats.ctimeMs && known.stats.ino === stats.ino && known.stats.dev === stats.dev)
    return known;
  return isSettled(stats) ? lasting.set(path, new Readings(stats)) : own;
}
