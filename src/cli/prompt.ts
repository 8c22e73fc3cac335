import type { Reason } from '../policy/reason.ts';
import { type Launcher, TERMINAL } from '../supervisor/launcher.ts';
import type { Paint } from './colour.ts';
import { showReasons } from './reasons.ts';

/** Asks on the controlling terminal, so the command's input stays its own. With no terminal the answer is no. */
export function confirmOnTerminal(launcher: Launcher, reasons: readonly Reason[], paint: Paint): boolean {
  // A process that waited through the prompt would meet signals that nobody passes on or reaps after.
  launcher.abandon();
  launcher.write(
    TERMINAL,
    `${paint('yellow', 'guard: this needs your approval')}\n${showReasons(reasons, paint)}Run it? [y/N] `,
  );
  return /^y(es)?$/i.test(launcher.read(TERMINAL)?.toString().trim() ?? '');
}
