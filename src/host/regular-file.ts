import { closeSync, constants, openSync, readSync, type Stats, statSync } from 'node:fs';

/** Coarser than any file system's clock: a file changed since then could change again and keep its times. */
const SETTLED_AFTER_MS = 2000;

/** The result of a file system call, or `undefined` when the call fails. */
export function attempt<T>(call: () => T): T | undefined {
  try {
    return call();
  } catch {
    return undefined;
  }
}

export function statOf(path: string): Stats | undefined {
  return attempt(() => statSync(path, { throwIfNoEntry: false }));
}

/** From now on, any change to the file will change its times too. */
export function isSettled(stats: Stats): boolean {
  return Date.now() - stats.ctimeMs >= SETTLED_AFTER_MS;
}

/** Up to `length` bytes from the start. It does not block, even if the path has just become a FIFO. */
export function readStart(path: string, length: number): Buffer | undefined {
  return attempt(() => {
    const descriptor = openSync(path, constants.O_RDONLY | constants.O_NONBLOCK | constants.O_NOCTTY);
    try {
      const bytes = Buffer.allocUnsafe(length);
      return bytes.subarray(0, readSync(descriptor, bytes, 0, length, 0));
    } finally {
      closeSync(descriptor);
    }
  });
}
