import type { Environment } from '../../analysis/types.ts';
import type { Setting } from '../../policy/scene.ts';
import type { Sighting } from '../sighting.ts';
import { nameOf } from './names.ts';
import { portableSpeller } from './portable.ts';

/** By program, all that it may start. */
export type LockEntries = ReadonlyMap<string, ReadonlySet<string>>;

/** Why a process may start an exec: something vouches for it, a file predicts it, or the process is merely open. */
export type Warrant = 'helper' | 'command' | 'file' | 'none';

/** One exec, as the lock sees it. */
export interface Step {
  readonly starter: string;
  /** What the lock needs for it; nothing when the command itself vouches for it. */
  readonly entry?: string;
  /** What its children are filed under. */
  readonly next: string;
  /** It is an open program that the command names. That such a one started nothing is worth pinning too. */
  readonly opens?: boolean;
  /** The lock is enforced, and lacks the entry. */
  readonly isUnlocked: boolean;
}

export interface LockTerms {
  /** Without them the run is learning, and the lock refuses nothing. */
  readonly entries?: LockEntries;
  /** Its `project` is the directory that holds `.guard`. */
  readonly setting: Setting;
  /** Takes the secrets out of a name. */
  mask(text: string, env: Environment): string;
  shorten(text: string): string;
}

/** Pins what open programs start. */
export class Lock {
  readonly #portable: (text: string) => string;

  constructor(private readonly terms: LockTerms) {
    this.#portable = portableSpeller(terms.setting);
  }

  step(starter: string, seen: Sighting, warrant: Warrant, opens: boolean): Step {
    if (warrant === 'helper') return { starter, next: starter, isUnlocked: false };
    const { entries, mask, shorten } = this.terms;
    const name = nameOf(seen, (text) => this.#portable(mask(text, seen.environment.variables)));
    const next = name.starter === undefined ? starter : shorten(name.starter);
    if (warrant === 'command') return { starter, next, opens: opens && next !== starter, isUnlocked: false };
    const entry = shorten(name.entry);
    const locked = entries?.get(starter);
    // Once a program is in the lock, a change to its package.json or its script must not pass for a prediction.
    const isUnlocked = entries !== undefined && (locked ? !locked.has(entry) : warrant === 'none');
    return { starter, entry, next, isUnlocked };
  }
}
