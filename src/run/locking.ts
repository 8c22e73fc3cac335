import type { AnalyzeOptions, Environment } from '../analysis/types.ts';
import { digestOf } from '../host/digest.ts';
import { LockFile } from '../host/lock-file.ts';
import { Masker } from '../host/mask.ts';
import { printable } from '../host/terminal-text.ts';
import { settingOf } from '../policy/scene.ts';
import { Lock } from '../prediction/lock/lock.ts';
import type { Verdict } from '../prediction/types.ts';
import { isUnderGuard } from '../supervisor/nested.ts';

/** `strict` holds open programs to the lock file, and `learn` adds to it. */
export type LockMode = 'strict' | 'learn';

const MAX_ENTRY_LENGTH = 240;
const DIGEST_LENGTH = 32;

/** One run's use of the lock file. */
export class Locking {
  readonly lock: Lock;
  readonly #file: LockFile;
  readonly #learned: Map<string, Set<string>> | undefined;

  constructor(mode: LockMode, world: AnalyzeOptions & { readonly cwd: string }, ownEnv: Environment) {
    if (isUnderGuard())
      throw new Error('an outer guard sees the execs here, so the lock can be neither learned nor enforced');
    const setting = settingOf(world);
    this.#file = new LockFile(world.cwd, setting.project, ownEnv);
    // Read when learning too, so that a damaged file is found before the build and not after it.
    const entries = this.#file.read();
    this.#learned = mode === 'learn' ? new Map() : undefined;
    const outer = new Masker(ownEnv);
    this.lock = new Lock({
      entries: mode === 'strict' ? entries : undefined,
      setting: { ...setting, project: this.#file.root },
      mask: (text, env): string => outer.text(new Masker(env).text(text)),
      shorten,
    });
  }

  /** Takes note of an exec that took place. */
  note({ step }: Verdict): void {
    if (step?.entry !== undefined) this.#entriesOf(step.starter)?.add(step.entry);
    else if (step?.opens) this.#entriesOf(step.next);
  }

  /** Writes what was learned, and says so in a line. */
  async save(): Promise<string | undefined> {
    if (!this.#learned) return undefined;
    const added = await this.#file.add(this.#learned);
    return `guard: ${added} new ${added === 1 ? 'entry' : 'entries'} in ${printable(this.#file.path)}\n`;
  }

  #entriesOf(starter: string): Set<string> | undefined {
    if (this.#learned?.has(starter) === false) this.#learned.set(starter, new Set());
    return this.#learned?.get(starter);
  }
}

function shorten(text: string): string {
  if (text.length <= MAX_ENTRY_LENGTH) return text;
  return `${text.slice(0, MAX_ENTRY_LENGTH - DIGEST_LENGTH)}… #${digestOf(text).slice(0, DIGEST_LENGTH)}`;
}
