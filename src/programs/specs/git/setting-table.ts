import type { Word } from '../../word.ts';

export type SettingLine = readonly [key: string, value: Word];

/** A run of settings, which remembers its searches: every git command asks the same few things of the same files. */
export class SettingTable {
  readonly #byKey = new Map<string, SettingLine[]>();
  readonly #byPattern = new Map<string, readonly SettingLine[]>();

  constructor(readonly lines: readonly SettingLine[]) {
    for (const line of lines) {
      const same = this.#byKey.get(line[0]);
      if (same) same.push(line);
      else this.#byKey.set(line[0], [line]);
    }
  }

  /** A pattern is remembered by its source, so it must be one that the code spells out. */
  find(key: string | RegExp): readonly SettingLine[] | undefined {
    if (typeof key === 'string') return this.#byKey.get(key);
    let found = this.#byPattern.get(key.source);
    if (!found) {
      found = this.lines.filter((line) => key.test(line[0]));
      this.#byPattern.set(key.source, found);
    }
    return found;
  }
}
