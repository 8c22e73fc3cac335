import { readdirSync, realpathSync, type Stats } from 'node:fs';
import type { FileStat, FileSystem } from '../programs/file-system.ts';
import { Recent } from '../programs/recent.ts';
import { findOriginal } from './originals.ts';
import { attempt, readStart, statOf, versionOf } from './regular-file.ts';

const HEAD_BYTES = 256;
const DEFAULT_MAX_BYTES = 16 * 1024 * 1024;
/** These name something else in each process, so guard's view says nothing of the command's. */
const PER_PROCESS = /^\/(proc\/(thread-)?self|dev\/(fd|std(in|out|err)))(\/|$)/;

const SYSTEM_PROGRAM = /^(\/usr)?\/s?bin\/[^/]+$/;

const GIT_CONFIGURATION = /(gitconfig|git\/config)$/;
const SMALL_BYTES = 64 * 1024;

const configurations = new Recent<string | undefined>(32);
const programPaths = new Recent<string | undefined>(1024);
const heads = new Recent<string | undefined>(1024);

/** The real files. A view remembers its answers, so take a new one (it costs nothing) for each analysis. */
export function hostFileSystem(): FileSystem {
  return new HostFileSystem();
}

class HostFileSystem implements FileSystem {
  readonly #stats = new Recent<Stats | undefined>(Infinity);
  readonly #realPaths = new Recent<string | undefined>(Infinity);
  readonly #texts = new Recent<string | undefined>(Infinity);

  readFile(path: string, maxBytes = DEFAULT_MAX_BYTES): string | undefined {
    const stats = this.#stat(path);
    if (!stats?.isFile() || stats.size > maxBytes) return undefined;
    const read = (): string | undefined => {
      const bytes = readStart(path, stats.size + 1);
      // Any other length means a file that is being written, or one that the kernel makes up at each read.
      return bytes?.length === stats.size ? bytes.toString() : undefined;
    };
    // Nearly every git command reads the same few files.
    const version = GIT_CONFIGURATION.test(path) && stats.size <= SMALL_BYTES ? versionOf(stats) : undefined;
    return version ? configurations.get(version, read) : this.#texts.get(path, read);
  }

  stat(path: string): FileStat | undefined {
    const stats = this.#stat(path);
    if (!stats) return undefined;
    const kind = stats.isFile() ? 'file' : stats.isDirectory() ? 'directory' : 'other';
    return { kind, executable: (stats.mode & 0o111) !== 0, changedAt: stats.ctimeMs };
  }

  realPath(path: string): string | undefined {
    const stats = this.#stat(path);
    if (!stats) return undefined;
    const resolve = (): string | undefined => attempt(() => realpathSync.native(path));
    // A file with one name keeps it for as long as it is unchanged, where only root can move the directories above it.
    const version = stats.nlink === 1 && stats.isFile() && SYSTEM_PROGRAM.test(path) ? versionOf(stats) : undefined;
    return version ? programPaths.get(version, resolve) : this.#realPaths.get(path, resolve);
  }

  readDirectory(path: string): readonly string[] | undefined {
    return this.#stat(path)?.isDirectory() ? attempt(() => readdirSync(path)) : undefined;
  }

  readHead(path: string): string | undefined {
    const stats = this.#stat(path);
    if (!stats?.isFile()) return undefined;
    return heads.get(versionOf(stats), () => readStart(path, HEAD_BYTES)?.toString('latin1'));
  }

  originalOf(path: string): string | undefined {
    const stats = this.#stat(path);
    const realPath = stats?.isFile() ? this.realPath(path) : undefined;
    return stats && realPath ? findOriginal(realPath, stats) : undefined;
  }

  #stat(path: string): Stats | undefined {
    return this.#stats.get(path, () => (PER_PROCESS.test(path) ? undefined : statOf(path)));
  }
}
