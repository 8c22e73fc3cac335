import type { Environment } from '../analysis/types.ts';
import { Masker } from '../host/mask.ts';
import { printable, printableArgv, truncate } from '../host/terminal-text.ts';
import type { Reason } from '../policy/reason.ts';
import type { Refusal } from '../prediction/types.ts';
import type { Limitation } from '../supervisor/types.ts';

const MAX_SHOWN_COMMAND = 200;

export const HIDDEN_PROGRAM: Refusal = {
  id: 'unpredicted',
  why: 'the kernel hides a program that you may not read, so guard cannot tell what it is',
  instead: 'make the file readable, or run it outside guard',
};

/** What was refused, why, and what to do instead. */
export function describeRefusal(
  subject: string | readonly string[],
  { id, why, instead }: Refusal,
  env: Environment,
): string {
  const masker = new Masker(env);
  const shown = typeof subject === 'string' ? printable(masker.text(subject)) : printableArgv(masker.argv(subject));
  const command = truncate(shown, MAX_SHOWN_COMMAND);
  const sentence = (text: string): string => printable(masker.text(text)).replace(/\.$/, '');
  return `refused \`${command}\` (${id}): ${sentence(why)}. Instead: ${sentence(instead)}.`;
}

/** Why a command was not started. */
export function describeObstacle(
  { id, decision, command, message, instead, origin }: Reason,
  env: Environment,
): string {
  const why = origin === undefined ? message : `${message} (in ${origin})`;
  return describeRefusal(
    command,
    { id, why, instead: decision === 'ask' ? `get a person's approval, or ${instead}` : instead },
    env,
  );
}

/** Ends a refusal with the id by which a person can look it up, or let it through. */
export function pointToLog(id: string | undefined): string {
  return id === undefined ? '' : ` See: guard why ${id}.`;
}

export function describeLimitation(limitation: Limitation): string {
  return limitation.kind === 'setuid'
    ? `${printable(limitation.path)} is setuid, and the kernel grants no privilege under an unprivileged tracer. Run it outside guard, or use sudo guard run --user NAME.`
    : 'a process has one tracer, so gdb, strace and LeakSanitizer cannot work under guard. Run them outside it; for ASan, set ASAN_OPTIONS=detect_leaks=0.';
}
