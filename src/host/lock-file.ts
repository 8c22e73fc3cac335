import { join } from 'node:path';
import type { Environment } from '../analysis/types.ts';
import { parseJson } from '../policy/formats/json.ts';
import type { LockEntries } from '../prediction/lock/lock.ts';
import { directoriesFrom, isWithin } from '../programs/paths.ts';
import { isPresent, MAX_TEXT_BYTES } from './policy/read-text.ts';
import { isListOf, isText, StoredFile } from './store/stored-file.ts';

const NAME = '.guard/lock.json';

interface Stored {
  readonly starts: Readonly<Record<string, readonly string[]>>;
}

/** `.guard/lock.json`: the nearest one in the project, or else a new one at its root. */
export class LockFile {
  /** The directory that its paths are relative to. */
  readonly root: string;
  readonly path: string;
  readonly #file: StoredFile<Stored>;

  constructor(
    cwd: string,
    project: string,
    private readonly env: Environment,
  ) {
    const holdsLock = (directory: string): boolean => isWithin(directory, project) && isPresent(join(directory, NAME));
    this.root = directoriesFrom(cwd).find(holdsLock) ?? project;
    this.path = join(this.root, NAME);
    this.#file = new StoredFile(this.path, isStored, { parse: (path, text): unknown => parseJson(path, text).value });
  }

  read(): LockEntries {
    return entriesOf(this.#file.read(this.env));
  }

  /** Merges with what is there by now, and returns the number of new entries. */
  async add(learned: LockEntries): Promise<number> {
    let added = 0;
    await this.#file.update(this.env, (stored) => {
      const merged = entriesOf(stored);
      for (const [starter, entries] of learned) {
        const known = merged.get(starter) ?? new Set();
        const all = new Set([...known, ...entries]);
        added += all.size - known.size;
        merged.set(starter, all);
      }
      const sorted = [...merged.keys()].sort().map((starter) => [starter, [...(merged.get(starter) ?? [])].sort()]);
      const value = { starts: Object.fromEntries(sorted) };
      if (Buffer.byteLength(JSON.stringify({ version: 1, ...value }, undefined, 2)) >= MAX_TEXT_BYTES) {
        throw new Error(`${this.path} would be larger than 1 MiB, so nothing was added to it`);
      }
      return value;
    });
    return added;
  }
}

function entriesOf(stored: Stored | undefined): Map<string, ReadonlySet<string>> {
  return new Map(Object.entries(stored?.starts ?? {}).map(([starter, entries]) => [starter, new Set(entries)]));
}

function isStored({ starts }: Partial<Stored>): boolean {
  const isTable = typeof starts === 'object' && starts !== null && !Array.isArray(starts);
  return isTable && Object.values(starts).every((entries) => isListOf(entries, isText));
}
