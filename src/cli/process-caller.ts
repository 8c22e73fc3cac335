import { fstatSync, readSync, writeSync } from 'node:fs';
import { resolve } from 'node:path';
import type { Caller } from './command.ts';

/** The launcher renames the variables that Node itself would act on. */
const HIDDEN_PREFIX = 'GUARD_HIDDEN_';
const LAUNCHERS_OWN = 'GLIBC_TUNABLES';
const DEV_NULL = 0x103;
const KILLED_BY_SIGPIPE = 141;

/** The caller of a command that runs in the very process it started. Node's streams are too slow to load. */
export function processCaller(): Caller {
  const env: Record<string, string | undefined> = {};
  for (const name of Object.keys(process.env)) {
    if (name === LAUNCHERS_OWN) continue;
    env[name.startsWith(HIDDEN_PREFIX) ? name.slice(HIDDEN_PREFIX.length) : name] = process.env[name];
  }
  return {
    get cwd(): string {
      return process.cwd();
    },
    env,
    out: (text) => write(1, text),
    err: (text) => write(2, text),
    read: (): Buffer => {
      const bytes = Buffer.allocUnsafe(65536);
      const count = whenReady(() => readSync(0, bytes));
      return bytes.subarray(0, count);
    },
    isTerminal,
    resolve: (path) => resolve(path),
  };
}

/** node:tty is slow to load, so it is not asked about files, pipes or /dev/null. */
function isTerminal(fd: number): boolean {
  const stats = fstatSync(fd);
  return stats.isCharacterDevice() && stats.rdev !== DEV_NULL && require('node:tty').isatty(fd);
}

function write(fd: number, text: string): void {
  const bytes = Buffer.from(text);
  for (let done = 0; done < bytes.length; ) done += whenReady(() => writeSync(fd, bytes, done));
}

/** Blocks even on a descriptor that someone else made non-blocking, and ends quietly when the reader has left. */
function whenReady(transfer: () => number): number {
  for (;;) {
    try {
      return transfer();
    } catch (error) {
      const { code } = error as NodeJS.ErrnoException;
      if (code === 'EPIPE') process.exit(KILLED_BY_SIGPIPE);
      if (code !== 'EAGAIN') throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 2);
    }
  }
}
