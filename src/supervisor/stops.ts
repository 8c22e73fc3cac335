import { Signal } from './constants.ts';

/** What a wait status says of a seized tracee, in the terms of ptrace(2). */
export type Stop =
  | 'exited'
  | 'fork'
  | 'clone'
  | 'exec'
  | 'seccomp'
  | 'syscall-exit'
  | 'signal-delivery'
  | 'group-stop'
  /** A new tracee's first stop, or the end of a group-stop. */
  | 'trap';

const [EVENT_FORK, EVENT_VFORK, EVENT_CLONE, EVENT_EXEC, EVENT_SECCOMP, EVENT_STOP] = [1, 2, 3, 4, 7, 128];
const [TRACESYSGOOD, EXITKILL] = [1, 1 << 20];

/** The option that asks for an event is the bit with its number. */
export const SEIZE_OPTIONS = [EVENT_FORK, EVENT_VFORK, EVENT_CLONE, EVENT_EXEC, EVENT_SECCOMP].reduce(
  (options, event) => options | (1 << event),
  TRACESYSGOOD | EXITKILL,
);

export function stopOf(status: number): Stop {
  if ((status & 0xff) !== 0x7f) return 'exited';
  switch (status >> 16) {
    case EVENT_FORK:
    case EVENT_VFORK:
      return 'fork';
    case EVENT_CLONE:
      return 'clone';
    case EVENT_EXEC:
      return 'exec';
    case EVENT_SECCOMP:
      return 'seccomp';
    case EVENT_STOP:
      return stopSignal(status) === Signal.TRAP ? 'trap' : 'group-stop';
    default:
      return stopSignal(status) === (Signal.TRAP | 0x80) ? 'syscall-exit' : 'signal-delivery';
  }
}

export function stopSignal(status: number): number {
  return (status >> 8) & 0xff;
}

/** How a process ended: one of the two is null. */
export interface Ending {
  readonly exitCode: number | null;
  readonly signal: number | null;
}

export function endingOf(status: number): Ending {
  const signal = status & 0x7f;
  return signal === 0 ? { exitCode: (status >> 8) & 0xff, signal: null } : { exitCode: null, signal };
}
