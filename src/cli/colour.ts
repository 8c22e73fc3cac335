import type { Caller } from './command.ts';

const CODES = { bold: 1, dim: 2, red: 31, green: 32, yellow: 33, blue: 34, magenta: 35, cyan: 36 } as const;

export const DECISION_COLOURS = { allow: 'green', delegate: 'blue', ask: 'yellow', deny: 'red' } as const;

export type Paint = (style: keyof typeof CODES, text: string) => string;

/** Colours on a terminal, honouring `NO_COLOR` and `FORCE_COLOR`. Pass users' text through `printable` first. */
export function painterFor(caller: Caller, fd: 1 | 2 = 1): Paint {
  const { NO_COLOR, FORCE_COLOR, TERM } = caller.env;
  const coloured = FORCE_COLOR ? FORCE_COLOR !== '0' : !NO_COLOR && TERM !== 'dumb' && caller.isTerminal(fd);
  return (style, text) => (coloured ? `\x1b[${CODES[style]}m${text}\x1b[0m` : text);
}
