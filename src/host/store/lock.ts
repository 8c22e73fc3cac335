import { closeSync, mkdirSync, openSync } from 'node:fs';
import { join } from 'node:path';
import type { Environment } from '../../analysis/types.ts';
import { stateDirectory } from '../directories.ts';
import { writing } from './store-error.ts';

const [LOCK_EX, LOCK_NB] = [2, 4];
const EWOULDBLOCK = 11;
/** Waiters that try too often take the CPU from the holder. */
const MAX_PAUSE_MS = 250;

/**
 * Runs `action` while no other guard of this user changes a stored file. The lock is flock(2), which the kernel lets
 * go of however its holder ends, so none is ever stale. It is not re-entrant.
 */
export async function withLock<Result>(
  env: Environment,
  action: () => Result | Promise<Result>,
  patienceMs = 120_000,
): Promise<Result> {
  const [{ syscall }, { SYS }] = [await import('../../supervisor/ffi.ts'), await import('../../supervisor/kernel.ts')];
  const directory = stateDirectory(env);
  const path = join(directory, 'lock');
  const descriptor = writing(directory, () => {
    mkdirSync(directory, { recursive: true, mode: 0o700 });
    return openSync(path, 'a', 0o600);
  });
  try {
    for (let waited = 0; ; ) {
      const result = syscall(SYS.flock, descriptor, LOCK_EX | LOCK_NB);
      if (result === 0) return await action();
      if (result !== -EWOULDBLOCK) throw new Error(`cannot lock ${path}: error ${-result}; nothing was changed`);
      if (waited >= patienceMs) throw new Error(`another process keeps ${path} locked; nothing was changed`);
      const pause = Math.min(waited + 5, MAX_PAUSE_MS);
      waited += pause;
      await new Promise((resolve) => setTimeout(resolve, pause));
    }
  } finally {
    closeSync(descriptor);
  }
}
