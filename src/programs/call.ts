import { isKnown, type Word } from './word.ts';

export interface Option {
  /** The canonical spelling, dashes included. */
  readonly name: string;
  readonly value?: Word;
  /** The spec's table does not have it, so `name` is as it was written. */
  readonly unlisted?: true;
}

const OFF = /^(false|f|0|no|none|off)$/i;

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

  /** Many parsers let `--name=false`, `-n=false` or a later `--no-name` turn a switch off again. */
  switchOf(name: string): 'on' | 'off' | 'unknown' {
    const at = this.options.findLastIndex((option) => option.name === name);
    if (at < 0 || this.options.slice(at + 1).some((later) => negates(later, name))) return 'off';
    // The letters of `-n=false` were read as a cluster.
    if (this.options[at + 1]?.name === '-=') return 'unknown';
    const value = this.options[at]?.value ?? 'true';
    return !isKnown(value) ? 'unknown' : OFF.test(value) ? 'off' : 'on';
  }

  /** The last value given to an option. */
  value(name: string): Word | undefined {
    return this.options.findLast((option) => option.name === name)?.value;
  }

  values(name: string): Word[] {
    return this.options.flatMap((option) => (option.name === name && option.value !== undefined ? [option.value] : []));
  }
}

/** The name after `--no-` may be shortened, and rsync also takes the switch's letter there. */
function negates({ name, unlisted }: Option, switchName: string): boolean {
  if (!unlisted || !name.startsWith('--no-')) return false;
  const rest = name.slice('--no-'.length);
  return switchName.startsWith(`--${rest}`) || (rest === 'n' && switchName === '--dry-run');
}
