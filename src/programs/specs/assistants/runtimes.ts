import type { Call } from '../../call.ts';
import type { Conduct } from '../../conduct.ts';
import { RUNTIME_NAMES, RUNTIMES, type RuntimeFacts, type RuntimeName, userDirectory } from '../../runtimes.ts';
import type { ProgramSpec, Surroundings } from '../../spec.ts';
import { isKnown, leadingText, type Word } from '../../word.ts';
import { variable } from '../shared/variables.ts';

const REMOVING = /^(uninstall|remove|rm|disable|disable-all|revoke)$/;
const HOOK_OR_GUARD = /^hooks$|(^|\/)(exec-)?guard(\.\w+)?$/;
/** Values with which a variable leaves hooks on. */
const IDLE_VALUE = /^(|0|false|all)$/;

/** The coding agents: where each takes its settings from, and whether it is told to do without hooks. */
export const RUNTIME_SPECS: readonly ProgramSpec[] = RUNTIME_NAMES.map((name) => ({
  name: RUNTIMES[name].programs.join('|'),
  scope: 'open',
  syntax: { noOptions: true },
  refine: (call, conduct, surroundings) => refineRuntime(name, call, conduct, surroundings),
}));

function refineRuntime(name: RuntimeName, { operands }: Call, conduct: Conduct, surroundings: Surroundings): void {
  const { skipOptions = [], skipVariables = [] }: RuntimeFacts = RUNTIMES[name];
  const words = operands.map(leadingText);
  const isSet = (each: string): boolean => {
    const value = variable(surroundings, each) ?? '';
    return !isKnown(value) || !IDLE_VALUE.test(value);
  };
  const removes = words.some((word) => REMOVING.test(word)) && words.some((word) => HOOK_OR_GUARD.test(word));
  const skips = skipOptions.some((option) => isGiven(option, words)) || skipVariables.some(isSet);
  if (skips || removes || words.includes('disableAllHooks')) conduct.effects.add('agent:skip-hooks');
  const directory = settingsDirectory(name, surroundings);
  if (directory !== undefined) conduct.uses('list', directory);
}

/** `option` may have a second word, which is the value that counts. */
function isGiven(option: string, words: readonly string[]): boolean {
  const [flag, value] = option.split(' ');
  return words.some((word, index) =>
    value === undefined
      ? word === flag || word.startsWith(`${flag}=`)
      : word === `${flag}=${value}` || word === flag + value || (word === flag && words[index + 1] === value),
  );
}

/** Missing when it is unknown only because the environment is. */
function settingsDirectory(name: RuntimeName, { env, exported }: Surroundings): Word | undefined {
  const { movedBy }: RuntimeFacts = RUNTIMES[name];
  const mover = movedBy?.[0] ?? 'HOME';
  const [home, moved] = [env('HOME'), env(mover)];
  const unknown = [exported(mover), exported('HOME')].find((value) => value !== undefined && !isKnown(value));
  if (unknown !== undefined || !isKnown(home) || !(moved === undefined || isKnown(moved))) return unknown;
  return userDirectory(name, home, { [mover]: moved });
}
