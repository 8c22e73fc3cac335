import { readFileSync, readlinkSync } from 'node:fs';
import { attempt } from '../host/regular-file.ts';

export interface Ancestor {
  readonly argv: readonly string[];
  readonly hasTerminal: boolean;
}

/** The processes above the one that a /proc/PID/status file describes, nearest first, as far as they can be seen. */
export function ancestorsOf(statusFile: string): Ancestor[] {
  const read = (path: string): string => attempt(() => readFileSync(path, 'utf8')) ?? '';
  const parent = /^PPid:\s*([1-9]\d*)/m.exec(read(statusFile))?.[1];
  if (!parent) return [];
  const isTerminal = (fd: number): boolean =>
    /^\/dev\/(pts|tty)/.test(attempt(() => readlinkSync(`/proc/${parent}/fd/${fd}`)) ?? '');
  const ancestor = { argv: read(`/proc/${parent}/cmdline`).split('\0'), hasTerminal: [0, 1].every(isTerminal) };
  return [ancestor, ...ancestorsOf(`/proc/${parent}/status`)];
}
