import { type Caller, launcherOf } from '../command.ts';

export const help = 'One worker of guard serve. It is not meant to be typed.';

/** The call is only a reason for a supervisor to start. It fails unless that one has become a worker. */
export function main(_args: readonly string[], caller: Caller): number {
  return launcherOf(caller).onFree ? 0 : 1;
}
