import { printable } from '../host/terminal-text.ts';
import type { Policy } from '../policy/policy.ts';
import type { Reason } from '../policy/reason.ts';
import type { Paint } from './colour.ts';

/** The offending words, the reason and the way forward, for a person at a terminal. */
export function showReasons(reasons: readonly Reason[], paint: Paint): string {
  return reasons
    .flatMap(({ id, command, message, instead, origin }) => [
      `  ${paint('bold', printable(command))}${origin ? ` (in ${printable(origin)})` : ''}\n`,
      `    ${printable(message)} ${paint('dim', `[${printable(id)}]`)}\n`,
      `    instead: ${printable(instead)}\n`,
    ])
    .join('');
}

export function showWarnings({ host }: Policy): string {
  return (host?.warnings ?? []).map((warning) => `guard: warning: ${printable(warning)}\n`).join('');
}
