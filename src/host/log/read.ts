import { closeSync, constants, fstatSync, openSync, readdirSync, readSync } from 'node:fs';
import { join } from 'node:path';
import type { Environment } from '../../analysis/types.ts';
import { DECISIONS, type Decision } from '../../policy/policy.ts';
import { Declined } from '../controls/declined.ts';
import { isListOf, isText, parseObject } from '../store/stored-file.ts';
import type { LogEntry, LoggedReason } from './entry.ts';
import { logDirectory } from './files.ts';

const ENTRY_START = '{"version":';
const LATEST_TIME = 8.64e15;

/** All that are given must hold. */
export interface LogFilter {
  readonly blocked?: boolean;
  readonly source?: string;
  readonly decision?: Decision;
  /** The id of a guard or rule among the reasons. */
  readonly guard?: string;
  /** Found, in any case, in the id, source, directory, programs or reasons. */
  readonly text?: string;
  /** Milliseconds since 1970. */
  readonly since?: number;
}

/** Oldest first. */
export function readLog(env: Environment, filter: LogFilter = {}): LogEntry[] {
  return new LogReader(env).next().filter((entry) => passesFilter(entry, filter));
}

export function findEntry(env: Environment, id: string): LogEntry {
  const entry = readLog(env).findLast((each) => each.id === id);
  if (!entry) throw new Declined(`the log has no entry '${id}'; 'guard log' lists them`);
  return entry;
}

export function passesFilter(entry: LogEntry, { blocked, source, decision, guard, text, since }: LogFilter): boolean {
  const ids = entry.reasons.map(({ id }) => id);
  const words = (): string => [entry.id, entry.source, entry.cwd, ...entry.programs, ...ids].join('\n').toLowerCase();
  return (
    entry.blocked === (blocked ?? entry.blocked) &&
    entry.source === (source ?? entry.source) &&
    entry.decision === (decision ?? entry.decision) &&
    entry.time >= (since ?? 0) &&
    (guard === undefined || ids.includes(guard)) &&
    (!text || words().includes(text.toLowerCase()))
  );
}

/** Follows the log through its rotations. */
export class LogReader {
  /** How much has been read of each file, whatever it is called by now. */
  private readonly offsets = new Map<string, number>();

  constructor(private readonly env: Environment) {}

  /** The entries that have come since the last call, oldest first. */
  next(): LogEntry[] {
    const directory = logDirectory(this.env);
    return (unlessMissing(() => readdirSync(directory)) ?? [])
      .filter((name) => name.endsWith('.jsonl'))
      .flatMap((name) => unlessMissing(() => this.newLines(join(directory, name))) ?? [])
      .flatMap(parseEntry)
      .sort((a, b) => a.time - b.time);
  }

  private newLines(path: string): string[] {
    const descriptor = openSync(path, constants.O_RDONLY | constants.O_NONBLOCK);
    try {
      const { ino, birthtimeMs, size } = fstatSync(descriptor);
      const key = `${ino} ${birthtimeMs}`;
      const known = this.offsets.get(key) ?? 0;
      const offset = known > size ? 0 : known;
      const bytes = Buffer.allocUnsafe(size - offset);
      const length = bytes.subarray(0, readSync(descriptor, bytes, 0, bytes.length, offset)).lastIndexOf('\n') + 1;
      this.offsets.set(key, offset + length);
      return bytes.toString('utf8', 0, length).split('\n');
    } finally {
      closeSync(descriptor);
    }
  }
}

/** A writer that was killed may have left part of a line, to which the next entry was then joined. */
function parseEntry(line: string): LogEntry[] {
  const entry: Partial<LogEntry> = line === '' ? {} : parseObject(line.slice(line.lastIndexOf(ENTRY_START)));
  const isValid =
    entry.version === 1 &&
    [entry.id, entry.source, entry.stage, entry.cwd].every(isText) &&
    typeof entry.time === 'number' &&
    Math.abs(entry.time) <= LATEST_TIME &&
    DECISIONS.some((decision) => decision === entry.decision) &&
    isListOf(entry.programs, isText) &&
    isListOf(entry.waived ?? [], isText) &&
    isListOf<LoggedReason>(entry.reasons, ({ id, decision, program }) => [id, decision, program ?? ''].every(isText));
  return isValid ? [entry as LogEntry] : [];
}

function unlessMissing<Result>(read: () => Result): Result | undefined {
  try {
    return read();
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    if (code === 'ENOENT') return undefined;
    throw new Error(`cannot read the log: ${message}`);
  }
}
