import type { Names } from './components.ts';
import type { Setting } from './guard.ts';
import { spellingsOf } from './spellings.ts';

/** Where the places of one machine start from. Each directory is there as named and, if that differs, as it really is. */
export interface Machine {
  readonly home: readonly Names[];
  readonly project: readonly Names[];
  readonly temp: readonly Names[];
}

export const REMOTE_MACHINE: Machine = {
  home: spellingsOf('~', true, undefined),
  project: [],
  temp: [['tmp'], ['var', 'tmp']],
};

/** Looks each directory up when it is first needed, which for most commands is never. */
export class LocalMachine implements Machine {
  #home: readonly Names[] | undefined;
  #project: readonly Names[] | undefined;
  #temp: readonly Names[] | undefined;

  constructor(private readonly setting: Setting) {}

  get home(): readonly Names[] {
    this.#home ??= this.#spell(this.setting.home);
    return this.#home;
  }

  get project(): readonly Names[] {
    this.#project ??= this.#spell(this.setting.project);
    return this.#project;
  }

  get temp(): readonly Names[] {
    this.#temp ??= this.setting.tempDirectories.flatMap((directory) => this.#spell(directory));
    return this.#temp;
  }

  #spell(directory: string): Names[] {
    return spellingsOf(directory, true, this.setting.fs);
  }
}
