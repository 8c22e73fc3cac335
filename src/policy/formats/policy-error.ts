/** A policy file that cannot be used. Nothing may run under what is left of the policy. */
export class PolicyError extends Error {
  override readonly name = 'PolicyError';

  constructor(
    file: string,
    readonly line: number | undefined,
    readonly problem: string,
  ) {
    super(`${file}${line === undefined ? '' : `:${line}`}: ${problem}`);
  }
}

export type KeyPath = readonly (string | number)[];

/** A fault in a parsed file, whose line is yet to be found. */
export class InvalidEntry extends Error {
  constructor(
    readonly path: KeyPath,
    problem: string,
  ) {
    super(problem);
  }
}
