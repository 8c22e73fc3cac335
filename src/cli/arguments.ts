import { UsageError } from './command.ts';

/** By long name: a flag, an option with any value, one that may be repeated, or an option with one of the listed values. */
type OptionTable = Readonly<Record<string, 'flag' | 'value' | 'list' | readonly string[]>>;

export type Options<Table extends OptionTable> = {
  readonly [Name in keyof Table]?: Table[Name] extends 'flag'
    ? true
    : Table[Name] extends 'list'
      ? readonly string[]
      : Table[Name] extends readonly (infer Choice)[]
        ? Choice
        : string;
};

/** Stops the reading of options at a `--help` that follows other words, as in `guard guards enable --help`. */
export class HelpWanted extends Error {}

export function isHelp(word: string | undefined): boolean {
  return word === '--help' || word === '-h';
}

/**
 * Reads options up to `--` or the first other word; the words from there on belong to the user's command.
 * `util.parseArgs` cannot stop there, and takes a millisecond to load.
 */
export function readArguments<const Table extends OptionTable>(
  args: readonly string[],
  table: Table,
): { options: Options<Table>; words: readonly string[] } {
  const options: Record<string, string | true | string[]> = {};
  let index = 0;
  for (let word = args[0]; word?.startsWith('-') && word !== '-'; word = args[index]) {
    index++;
    if (word === '--') break;
    if (isHelp(word)) throw new HelpWanted(`unexpected ${word}`);
    const [, name = '', attached] = /^--([^=]+)(?:=(.*))?$/s.exec(word) ?? [];
    const kind = Object.hasOwn(table, name) ? table[name] : undefined;
    if (kind === undefined) throw new UsageError(`unknown option ${word}`);
    if (kind === 'flag') {
      if (attached !== undefined) throw new UsageError(`--${name} takes no value`);
      options[name] = true;
      continue;
    }
    const value = attached ?? args[index++];
    if (!value || value === '--') throw new UsageError(`--${name} needs a value`);
    if (kind === 'list') {
      options[name] = [...((options[name] as string[] | undefined) ?? []), value];
      continue;
    }
    if (kind !== 'value' && !kind.includes(value)) {
      throw new UsageError(`--${name} must be one of ${kind.join(', ')}, not '${value}'`);
    }
    options[name] = value;
  }
  return { options: options as Options<Table>, words: args.slice(index) };
}

/** For a command that takes no `CMD`, whose options may come after other words. */
export function readInterleaved<const Table extends OptionTable>(
  args: readonly string[],
  table: Table,
): ReturnType<typeof readArguments<Table>> {
  const { options, words } = readArguments(args, table);
  if (words.length === 0) return { options, words };
  const rest = readInterleaved(words.slice(1), table);
  return { options: { ...options, ...rest.options }, words: [...words.slice(0, 1), ...rest.words] };
}

/** `CMD` as one word is Bash source. As several it is an argument vector, and is never parsed again. */
export function readSubject<Word>(words: readonly Word[]): { source: Word } | { argv: readonly Word[] } {
  const [first] = words;
  if (first === undefined) throw new UsageError('no command given; put it after --');
  return words.length === 1 ? { source: first } : { argv: words };
}

/** The one word that a command takes, such as an id or a directory. */
export function onlyWord(words: readonly string[], what: string): string {
  const [word] = words;
  if (!word || words.length > 1) throw new UsageError(`expected ${what}`);
  return word;
}

export function expectNoWords([word]: readonly string[]): void {
  if (word !== undefined) throw new UsageError(`unexpected argument '${word}'`);
}
