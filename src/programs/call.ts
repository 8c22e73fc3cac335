import type { Word } from './word.ts';

export interface Option {
  /** The canonical spelling, dashes included. */
  readonly name: string;
  readonly value?: Word;
  /** The spec's table does not have it, so `name` is as it was written. */
  readonly unlisted?: true;
}

/** An argument vector read by its spec: the same whichever way it was spelled. */
export class Call {
  /** Canonical names, outermost first. */
  readonly subcommands: string[] = [];
  readonly options: Option[] = [];
  operands: Word[] = [];
  /** How many operands came before `--`, if there was one. */
  operandsBeforeSeparator: number | undefined;
  /** An unknown word stands where an option could. */
  uncertain = false;

  constructor(
    readonly program: string,
    readonly argv: readonly Word[],
  ) {}

  /** True when any of these canonical options is given. */
  has(...names: readonly string[]): boolean {
    return this.options.some((option) => names.includes(option.name));
  }

  /** The last value given to an option. */
  value(name: string): Word | undefined {
    return this.options.findLast((option) => option.name === name)?.value;
  }

  values(name: string): Word[] {
    return this.options.flatMap((option) => (option.name === name && option.value !== undefined ? [option.value] : []));
  }
}
