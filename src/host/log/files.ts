import {
  closeSync,
  constants,
  fstatSync,
  ftruncateSync,
  openSync,
  readdirSync,
  renameSync,
  rmSync,
  writeSync,
} from 'node:fs';
import { dirname, join } from 'node:path';
import type { Environment } from '../../analysis/types.ts';
import { makeOwnDirectory, stateDirectory } from '../directories.ts';
import { attempt, statOf } from '../regular-file.ts';
import type { LogEntry } from './entry.ts';

const FILE_BYTES = 2 ** 20;
const HISTORY_BYTES = 4 * FILE_BYTES;
const APPEND = constants.O_WRONLY | constants.O_APPEND | constants.O_NONBLOCK | constants.O_NOFOLLOW;

export function logDirectory(env: Environment): string {
  return join(stateDirectory(env), 'log');
}

/**
 * Appends with one `write`, which the kernel does not interleave with another's, so no lock is needed. Blocks have
 * files of their own, where no number of harmless commands can push them out. Returns whether the entry was kept.
 */
export function appendEntry(env: Environment, entry: LogEntry): boolean {
  const [directory, stream] = [logDirectory(env), entry.blocked ? 'blocks' : 'decisions'];
  const path = join(directory, `${stream}.jsonl`);
  const descriptor = attempt(() => openSync(path, APPEND)) ?? create(path);
  if (descriptor === undefined) return false;
  try {
    const line = `${JSON.stringify(entry)}\n`;
    const written = writeSync(descriptor, line);
    const { size } = fstatSync(descriptor);
    const isWhole = written === Buffer.byteLength(line);
    if (!isWhole) ftruncateSync(descriptor, size - written);
    else if (size >= FILE_BYTES) attempt(() => rotate(directory, stream));
    return isWhole;
  } finally {
    closeSync(descriptor);
  }
}

function create(path: string): number | undefined {
  return makeOwnDirectory(dirname(path)) ? openSync(path, APPEND | constants.O_CREAT, 0o600) : undefined;
}

/** Each full file gets a new name, so two processes that rotate at once overwrite nothing. */
function rotate(directory: string, stream: string): void {
  renameSync(join(directory, `${stream}.jsonl`), join(directory, `${stream}-${Date.now()}-${process.pid}.jsonl`));
  const history = readdirSync(directory).filter((name) => name.startsWith(`${stream}-`));
  let kept = 0;
  for (const name of history.sort().reverse()) {
    if (kept >= HISTORY_BYTES) rmSync(join(directory, name), { force: true });
    else kept += statOf(join(directory, name))?.size ?? 0;
  }
}
