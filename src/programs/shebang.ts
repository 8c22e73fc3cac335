export interface Shebang {
  readonly interpreter: string;
  /** The kernel passes everything after the interpreter as one argument. */
  readonly argument: string | undefined;
}

/** The `#!` line with which a file starts, if it does. */
export function shebangOf(head: string): Shebang | undefined {
  const [, interpreter, argument] = /^#![ \t]*([^ \t\n]+)[ \t]*([^\n]*[^ \t\n])?/.exec(head) ?? [];
  return interpreter === undefined ? undefined : { interpreter, argument };
}
