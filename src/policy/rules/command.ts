import type { Invocation } from '../../analysis/types.ts';
import type { Option } from '../../programs/call.ts';
import { matchesGlob } from '../../programs/glob.ts';
import { fitsWord } from '../../programs/match.ts';
import { baseName, resolveWord } from '../../programs/paths.ts';
import { readArgv } from '../../programs/read-argv.ts';
import { canonicalName, findSpec } from '../../programs/registry.ts';
import type { CommandSpec } from '../../programs/spec.ts';
import { isKnown, type Word } from '../../programs/word.ts';
import type { Match, Scene } from '../guards/guard.ts';
import { allOf, anyOf, both, when } from '../guards/match.ts';
import { absolute } from './paths.ts';

const NO_SPEC: CommandSpec = {};

/** A rule's `command`: `git push|fetch --force`. */
export class CommandPattern {
  private readonly programs: readonly string[];
  private readonly words: readonly (readonly string[])[];
  private readonly options: readonly (readonly string[])[];

  constructor(text: string) {
    const [programs = [], ...rest] = text
      .trim()
      .split(/\s+/)
      .map((word) => word.split('|'));
    this.programs = programs;
    this.words = rest.filter(([first]) => !first?.startsWith('-'));
    this.options = rest.filter(([first]) => first?.startsWith('-'));
  }

  /** How many words follow the program. */
  get depth(): number {
    return this.words.length;
  }

  /** For a deny or ask rule: the program under any name, wherever its file is. */
  catches(invocation: Invocation): Match {
    const [word] = invocation.argv;
    const named = this.programs.some((pattern) => {
      const name = baseName(pattern);
      return isProgram(name, invocation) || (isKnown(word) && matchesGlob(name, baseName(word)));
    });
    return named ? this.matchArguments(invocation) : 'no';
  }

  /** For an allow rule: a name stands for the installed program alone, and a path for that one file. */
  covers(invocation: Invocation, scene: Scene): Match {
    const named = this.programs.some((pattern) =>
      pattern.includes('/')
        ? isFile(pattern, invocation, scene)
        : isInstalled(invocation) && isProgram(pattern, invocation),
    );
    return named ? this.matchArguments(invocation) : 'no';
  }

  private matchArguments(invocation: Invocation): Match {
    const words = this.matchWords(invocation);
    if (words === 'no') return words;
    return both(
      words,
      allOf(this.options, (spellings) => hasOption(invocation, spellings, this.depth)),
    );
  }

  private matchWords({ program, subcommands, operands }: Invocation): Match {
    let match: Match = 'yes';
    for (const [at, alternatives] of this.words.entries()) {
      const word = subcommands[at] ?? operands[at - subcommands.length];
      if (word === undefined) return 'no';
      const isAlias = (name: string): boolean =>
        at < subcommands.length && readAs(program, [...subcommands.slice(0, at), name]).subcommands[at] === word;
      const fits = anyOf(alternatives, (name) => (isAlias(name) ? 'yes' : matchText(name, word)));
      if (fits === 'no' || (!isKnown(word) && word.splits)) return fits;
      match = both(match, fits);
    }
    return match;
  }
}

export function isInstalled({ identity }: Invocation): boolean {
  return identity.place === 'system' || identity.place === 'user';
}

/** Whether one of these options is given, in whatever spelling. `-rf` needs both letters, and `--mode=x` that value. */
export function hasOption(invocation: Invocation, spellings: readonly string[], depth = 0): Match {
  const { options, argv } = invocation;
  const given = (wanted: Option): Match =>
    anyOf(options, (option) =>
      option.name === wanted.name && (wanted.unlisted || !option.unlisted)
        ? matchValue(wanted.value, option.value)
        : 'no',
    );
  const match = anyOf(spellings, (spelling) => {
    const wanted = readOption(spelling, invocation, depth);
    // A program such as `find` has a grammar of its own, so its options are only words.
    return wanted.length === 0 ? when(argv.includes(spelling)) : allOf(wanted, given);
  });
  return match === 'no' && invocation.uncertain ? 'maybe' : match;
}

/** It means what it does for the outermost command from `depth` on that has it: `git -c` is not `git switch -c`. */
function readOption(spelling: string, { program, subcommands }: Invocation, depth: number): readonly Option[] {
  for (let count = depth; ; count++) {
    const { options } = readAs(program, [...subcommands.slice(0, count), spelling]);
    if (count >= subcommands.length || options.every(({ unlisted }) => !unlisted)) return options;
  }
}

function readAs(program: string, words: readonly string[]): Pick<Invocation, 'subcommands' | 'options'> {
  return readArgv(program, findSpec(program) ?? NO_SPEC, [program, ...words]).call;
}

function matchValue(wanted: Word | undefined, value: Word | undefined): Match {
  if (!isKnown(wanted)) return 'yes';
  return value === undefined ? 'no' : matchText(wanted, value);
}

function matchText(pattern: string, word: Word): Match {
  if (isKnown(word)) return when(matchesGlob(pattern, word));
  return /[*?[]/.test(pattern) || fitsWord(word, pattern) ? 'maybe' : 'no';
}

function isProgram(pattern: string, { program }: Invocation): boolean {
  return matchesGlob(pattern, program) || canonicalName(pattern) === program;
}

function isFile(pattern: string, { argv: [word], cwd }: Invocation, scene: Scene): boolean {
  if (!isKnown(word) || !word.includes('/')) return false;
  return resolveWord(cwd, word) === absolute(pattern, scene);
}
