import { chmodSync, constants, fstatSync, linkSync, openSync, readdirSync, rmSync, utimesSync } from 'node:fs';
import { makeOwnDirectory } from '../../host/directories.ts';
import { attempt, statOf } from '../../host/regular-file.ts';
import { Errno } from '../../supervisor/constants.ts';
import { openPath } from '../../supervisor/files.ts';
import { isReadable } from '../../supervisor/kernel.ts';
import { accept, close, connectTo, listenAt } from '../../supervisor/sockets.ts';
import { SLOT_COUNT } from './directory.ts';

/** A worker's place in the server's directory. It starts out busy. */
export class Slot {
  readonly index: number;
  readonly #directory: string;
  readonly #listener: number;
  /** The socket's file, under whatever names it still has. */
  readonly #file: number;
  #isBusy = false;

  /** Throws when the directory cannot be made or is not private, or every slot is taken. */
  constructor(directory: string) {
    makeOwnDirectory(directory);
    this.#directory = openPrivate(directory);
    removeAbandoned(this.#directory);
    const name = `${this.#directory}/pid-${process.pid}`;
    this.#listener = listenAt(name);
    chmodSync(name, 0o600);
    this.#file = openPath(name);
    this.markBusy();
    for (this.index = 0; this.index < SLOT_COUNT; this.index++) {
      if (attempt(() => linkSync(name, `${this.#directory}/${this.index}`) ?? true)) return;
    }
    this.vacate();
    throw new Error('every slot is taken');
  }

  /** False once it has lost a name: to `guard serve stop`, or with its directory. */
  get isListed(): boolean {
    return fstatSync(this.#file).nlink >= 2;
  }

  /** The next caller's connection; negative when none came in time. */
  next(milliseconds: number): number {
    return isReadable(this.#listener, milliseconds) ? accept(this.#listener) : -1;
  }

  /** Fills the queue with a connection of its own, so that callers go elsewhere at once and never wait behind a run. */
  markBusy(): void {
    const path = `/proc/self/fd/${this.#file}`;
    let own = connectTo(path);
    for (; own === -Errno.EAGAIN; own = connectTo(path)) close(accept(this.#listener));
    close(own);
    this.#isBusy = own >= 0;
    // Callers judge by this time whether to try again.
    const now = Date.now() / 1000;
    attempt(() => utimesSync(path, now, now));
  }

  markFree(): void {
    if (this.#isBusy) close(accept(this.#listener));
    this.#isBusy = false;
  }

  vacate(): void {
    const { ino } = fstatSync(this.#file);
    removeWhere(this.#directory, (path) => statOf(path)?.ino === ino);
    close(this.#listener);
  }
}

/** The workers that are in service. */
export function listWorkers(directory: string): number[] {
  if (!statOf(directory)) return [];
  const opened = openPrivate(directory);
  return readdirSync(opened).flatMap((name) => {
    const path = `${opened}/${name}`;
    return name.startsWith('pid-') && statOf(path)?.nlink === 2 && isListening(path) ? Number(name.slice(4)) : [];
  });
}

/** No call reaches a worker after this. Each finishes what it is supervising, and leaves. */
export function dismissWorkers(directory: string): void {
  if (statOf(directory)) removeWhere(openPrivate(directory), () => true);
}

/** A short path to the directory, since a socket's address holds 107 bytes. */
function openPrivate(directory: string): string {
  const descriptor = openSync(directory, constants.O_DIRECTORY);
  const { uid, mode } = fstatSync(descriptor);
  if (uid !== process.geteuid?.() || mode & 0o077) throw new Error(`${directory} must be yours alone, with mode 700`);
  return `/proc/self/fd/${descriptor}`;
}

function removeAbandoned(directory: string): void {
  removeWhere(directory, (path) => !isListening(path));
}

function removeWhere(directory: string, test: (path: string) => boolean): void {
  for (const entry of attempt(() => readdirSync(directory, { withFileTypes: true })) ?? []) {
    const path = `${directory}/${entry.name}`;
    // The directory is the user's choice, and may hold other programs' sockets.
    if (entry.isSocket() && /^(pid-)?\d+$/.test(entry.name) && test(path)) rmSync(path, { force: true });
  }
}

function isListening(path: string): boolean {
  const socket = connectTo(path);
  close(socket);
  return socket >= 0 || socket === -Errno.EAGAIN;
}
