import { readFileSync } from 'node:fs';
import { expect, onTestFinished } from 'vitest';

/** A line of /proc/PID/status, or `undefined` once the process has gone. */
export function statusOf(pid: number, field: string) {
  try {
    return new RegExp(`^${field}:\\s*(\\S+)`, 'm').exec(readFileSync(`/proc/${pid}/status`, 'utf8'))?.[1];
  } catch {
    return undefined;
  }
}

export const isRunning = (pid: number) => !['Z', 'X', undefined].includes(statusOf(pid, 'State'));

export const eventually = <Value>(read: () => Value) => expect.poll(read, { timeout: 15_000, interval: 10 });

/** For a background job that a test starts. */
export function killAfterTest(pid: number) {
  onTestFinished(() => {
    if (isRunning(pid)) process.kill(pid, 'SIGKILL');
  });
  return pid;
}

/** Returns a function that gives all that the stream has carried so far. */
export function transcriptOf(stream: NodeJS.ReadableStream) {
  let text = '';
  stream.on('data', (chunk) => {
    text += chunk;
  });
  return () => text;
}
