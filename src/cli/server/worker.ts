import { rmdirSync, writeSync } from 'node:fs';
import { dirname } from 'node:path';
import { attempt, statOf } from '../../host/regular-file.ts';
import { ExitCode } from '../../run/exit-codes.ts';
import { toText } from '../../supervisor/bytes.ts';
import { inodeOf, readLink } from '../../supervisor/files.ts';
import { heapKeeper } from '../../supervisor/heap.ts';
import { now } from '../../supervisor/kernel.ts';
import { Launcher } from '../../supervisor/launcher.ts';
import { statusField } from '../../supervisor/proc.ts';
import { close, isPeer } from '../../supervisor/sockets.ts';
import { seclude } from '../../supervisor/supervise.ts';
import { CORE_WORKERS } from './directory.ts';
import { Slot } from './slot.ts';
import { standingOf, standingToStay } from './standing.ts';

const IDLE_MILLISECONDS = 600_000;
const EXTRA_IDLE_MILLISECONDS = 30_000;
/** A call leaves about as much garbage as this many stops. */
const STOPS_PER_CALL = 10;
const LOOK_AROUND_MILLISECONDS = 250;
/** A worker that one huge command has swollen leaves, since V8 is slow to give memory back. */
const MAX_RESIDENT_BYTES = 256 * 1024 * 1024;

type Answer = (launcher: Launcher) => Promise<{ readonly code: number }>;

/** Makes this one-shot supervisor a worker of the server, if it can be one. Its own call is answered either way. */
export function enlist(launcher: Launcher): Worker | undefined {
  const standing = standingToStay(launcher.pid);
  return standing === undefined ? undefined : attempt(() => new Worker(launcher, standing));
}

/** A supervisor that takes one call after another. */
class Worker {
  readonly #directory: string;
  readonly #standing: string;
  readonly #slot: Slot;
  readonly #idleLimit: number;
  /** The program that called the library, when the server is its own. */
  readonly #owner: number | undefined;
  readonly #bundle = `${import.meta.dirname}/main.cjs`;
  readonly #launchers = `${dirname(import.meta.dirname)}/bin`;
  readonly #version = stampOf(this.#bundle);

  constructor({ argv, pid, serverDirectory }: Launcher, standing: string) {
    const [, subcommand, argument] = argv.slice(0, 3).map(String);
    const { ctimeMs = Infinity } = statOf(this.#bundle) ?? {};
    if (ctimeMs > Date.now() - now()) throw new Error('guard was replaced while it started');
    this.#directory = serverDirectory;
    this.#standing = standing;
    this.#owner = subcommand === 'library' ? statusField(pid, 'PPid') : undefined;
    seclude();
    // Nothing of the first caller may colour a later call.
    for (const name of Object.keys(process.env)) delete process.env[name];
    this.#slot = new Slot(serverDirectory);
    const usualLimit = this.#slot.index < CORE_WORKERS ? IDLE_MILLISECONDS : EXTRA_IDLE_MILLISECONDS;
    this.#idleLimit = subcommand === 'standby' && argument ? Number(argument) : usualLimit;
  }

  async serve(first: Launcher, answer: Answer): Promise<void> {
    try {
      for (let launcher: Launcher | undefined = first; launcher; launcher = await this.#nextCall()) {
        launcher.onFree = (): void => this.#slot.markFree();
        const { code } = await answer(launcher);
        close(launcher.socket);
        // After a failure, only this process's end is sure to kill all that it traces.
        if (code === ExitCode.failed && launcher.hasStarted) return;
        if (process.memoryUsage.rss() > MAX_RESIDENT_BYTES) return;
        this.#slot.markFree();
        heapKeeper.afterWork(STOPS_PER_CALL);
      }
    } finally {
      this.#slot.vacate();
      if (this.#owner) attempt(() => rmdirSync(this.#directory));
    }
  }

  /** `undefined` when it is time to leave. */
  async #nextCall(): Promise<Launcher | undefined> {
    for (const idleUntil = now() + this.#idleLimit; now() < idleUntil; ) {
      // V8 finishes compiling and collecting from the event loop.
      await new Promise(setImmediate);
      const socket = this.#slot.next(Math.min(LOOK_AROUND_MILLISECONDS, this.#idleLimit));
      if (stampOf(this.#bundle) !== this.#version) {
        greet(socket, false);
        break;
      }
      const launcher = socket < 0 ? undefined : this.#admit(socket);
      if (launcher) return launcher;
      close(socket);
      if (!this.#slot.isListed || (this.#owner && !inodeOf(`/proc/${this.#owner}/cwd`))) break;
    }
    return undefined;
  }

  #admit(socket: number): Launcher | undefined {
    const isWelcome = isPeer(
      socket,
      (pid) =>
        dirname(toText(readLink(`/proc/${pid}/exe`) ?? '')) === this.#launchers && standingOf(pid) === this.#standing,
    );
    if (!greet(socket, isWelcome) || !isWelcome) return undefined;
    this.#slot.markBusy();
    const launcher = attempt(() => new Launcher(socket));
    if (!launcher) this.#slot.markFree();
    return launcher;
  }
}

/** False when the caller has gone. */
function greet(socket: number, isWelcome: boolean): boolean {
  return socket >= 0 && attempt(() => writeSync(socket, Uint8Array.of(Number(isWelcome)))) === 1;
}

function stampOf(path: string): string {
  const stats = statOf(path);
  return `${stats?.ino}:${stats?.ctimeMs}`;
}
