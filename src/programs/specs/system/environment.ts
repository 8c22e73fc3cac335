import type { Option } from '../../call.ts';
import type { Conduct } from '../../conduct.ts';
import { readArgv } from '../../read-argv.ts';
import type { ProgramSpec, Surroundings } from '../../spec.ts';
import { isKnown, type Word } from '../../word.ts';
import { takeAssignments } from '../shared/assignments.ts';
import { reporter } from './common.ts';
import { splitString } from './split-string.ts';

const MAX_SPLITS = 8;
const MAX_WORDS_BEFORE_SPLIT = 64;

const ENV_SPEC: ProgramSpec = {
  name: 'env',
  options: `-i --ignore-environment, -0 --null, -u --unset=, -C --chdir=, -S --split-string=, --block-signal[=],
    --default-signal[=], --ignore-signal[=], --list-signal-handling, -v --debug, -a --argv0=`,
  syntax: { optionsFirst: true },
  harmless: true,
  refine(call, conduct, surroundings): void {
    const read = call.has('--split-string') ? readSplitting(call.argv, surroundings, MAX_SPLITS) : call;
    if (read) {
      runInEnvironment(read, conduct);
    } else {
      conduct.holes.push('the string that env splits into a command is not known');
      conduct.harmless = false;
    }
  },
};

export const ENVIRONMENT_SPECS: readonly ProgramSpec[] = [
  ENV_SPEC,
  reporter('printenv', '-0 --null', {
    refine(call, conduct): void {
      if (call.operands.length === 0) conduct.effects.add('env:dump');
      // An unknown name may be a secret's.
      if (!call.operands.every(isKnown)) conduct.harmless = false;
    },
  }),
];

interface Arguments {
  readonly options: readonly Option[];
  readonly operands: readonly Word[];
}

function runInEnvironment({ options, operands }: Arguments, conduct: Conduct): void {
  const valuesOf = (name: string): Word[] =>
    options.flatMap((option) => (option.name === name ? (option.value ?? []) : []));
  const dash = operands[0] === '-';
  const cleared = dash || options.some(({ name }) => name === '--ignore-environment');
  const { env, extended, command } = takeAssignments(operands.slice(dash ? 1 : 0));
  for (const name of valuesOf('--unset')) if (isKnown(name) && !(name in env)) env[name] = undefined;
  if (command.length === 0 && !cleared) conduct.effects.add('env:dump');
  conduct.runsCommand(command, {
    env,
    environment: extended ? 'extended' : cleared ? 'cleared' : undefined,
    cwd: valuesOf('--chdir').at(-1),
    argv0: valuesOf('--argv0').at(-1),
  });
}

/** `-S` puts its words in its own place, and env reads on from there. */
function readSplitting(argv: readonly Word[], surroundings: Surroundings, splitsLeft: number): Arguments | undefined {
  const whole = readArgv('env', ENV_SPEC, argv).call;
  if (!whole.has('--split-string')) return whole;
  for (let end = 2; end <= Math.min(argv.length, MAX_WORDS_BEFORE_SPLIT) && splitsLeft > 0; end++) {
    const head = readArgv('env', ENV_SPEC, argv.slice(0, end)).call;
    const text = head.value('--split-string');
    if (text === undefined) continue;
    const words = isKnown(text) ? splitString(text, surroundings) : undefined;
    const tail = words && readSplitting(['env', ...words, ...argv.slice(end)], surroundings, splitsLeft - 1);
    return tail && { options: [...head.options, ...tail.options], operands: tail.operands };
  }
  return undefined;
}
