import { isReadable, kill, now } from './kernel.ts';
import type { Launcher } from './launcher.ts';
import { readProc, statusField } from './proc.ts';

/** The name that a supervisor gives its thread, by which a guard below it knows it. */
export const TRACER_NAME = 'guard-tracer';
const ONE_HOUR = 3_600_000;

/** A process has one tracer, so guard inside guard leaves the supervising to the outer one. */
export function isUnderGuard(): boolean {
  const tracer = statusField('self', 'TracerPid');
  return Boolean(tracer) && readProc(`${tracer}/comm`) === `${TRACER_NAME}\n`;
}

/** Waits for a command that this process does not trace. Returns whether it was killed at the deadline. */
export function awaitUntraced(launcher: Launcher, pid: number, deadline: number): boolean {
  let timedOut = false;
  while (launcher.commandStatus === undefined && !launcher.gone) {
    if (!timedOut && now() >= deadline) {
      timedOut = true;
      for (const member of familyOf(pid)) kill(member);
    }
    const patience = timedOut ? ONE_HOUR : Math.min(Math.max(deadline - now(), 1), ONE_HOUR);
    if (isReadable(launcher.socket, patience)) launcher.receive();
  }
  return timedOut;
}

function familyOf(pid: number): number[] {
  const children = readProc(`${pid}/task/${pid}/children`)?.match(/\d+/g) ?? [];
  return [pid, ...children.map(Number).flatMap(familyOf)];
}
