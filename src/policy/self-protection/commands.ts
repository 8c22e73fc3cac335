import type { Invocation } from '../../analysis/types.ts';
import { isWithin } from '../../programs/paths.ts';
import { isKnown, type Word } from '../../programs/word.ts';
import type { Match, Scene } from '../guards/guard.ts';
import { anyOf, either, when } from '../guards/match.ts';
import { setOf } from '../guards/names.ts';
import { has } from '../guards/options.ts';
import { targetAt } from '../guards/places.ts';
import type { Host } from '../host.ts';

const GUARD = setOf('guard exec-guard');
const CHANGING = setOf('trust untrust tui learn uninstall');
const WITH_ACTIONS = setOf('guards hook run');

const PACKAGE_MANAGERS = setOf('npm pnpm yarn bun volta');
const REMOVING = setOf('uninstall remove rm un unlink');
const REPLACING = setOf('install add i update upgrade up link');
const PACKAGE = /^exec-guard(@|$)/;

/** `guard nap` and `guard allow-once`. */
export function givesConsent(invocation: Invocation, host: Host | undefined): Match {
  if (!isThisGuard(invocation, host)) return 'no';
  const [command] = invocation.subcommands;
  return command === undefined && invocation.uncertain ? 'maybe' : when(command === 'nap' || command === 'allow-once');
}

/** The commands by which a person sets guard up. */
export function changesSettings(invocation: Invocation, scene: Scene, host: Host | undefined): Match {
  const { program, subcommands, operands, origin, uncertain } = invocation;
  const [command = '', action] = subcommands;
  if (!GUARD.has(program)) return 'no';
  // Whichever guard does it, and under whatever home, a project's wiring is in the project.
  const isOnProject = has(invocation, '--project') && command === 'hook';
  const isHere = isOnProject && targetAt('.', invocation, scene).within('.') === 'yes';
  if (!isHere && !isThisGuard(invocation, host)) return 'no';
  if (CHANGING.has(command) || action === 'enable' || action === 'disable') return 'yes';
  if (uncertain && action === undefined && WITH_ACTIONS.has(command) && command !== 'run') return 'maybe';
  if (command !== 'hook') return 'no';
  // A hook's answer leaves a note that a person was asked. A runtime that is itself supervised must still call it.
  const isTyped = origin === undefined && !scene.atExec;
  return either(isOneOf(operands[1], 'install', 'uninstall'), isTyped ? isOneOf(operands[1], 'run') : 'no');
}

/** A run that lets through what guard would refuse. */
export function goesRoundRefusals(invocation: Invocation, host: Host | undefined): Match {
  const { subcommands, options } = invocation;
  if (!isThisGuard(invocation, host)) return 'no';
  if (subcommands[0] !== 'run') return when(subcommands[0] === 'verify');
  return anyOf(options, ({ name, value }) => {
    if (name === '--mode') return isOneOf(value, 'audit');
    return name === '--on-ask' ? isOneOf(value, 'run') : 'no';
  });
}

export function removesPackage(invocation: Invocation, scene: Scene, host: Host | undefined): Match {
  const { program, argv, subcommands, operands, options } = invocation;
  if (!PACKAGE_MANAGERS.has(program) || !argv.some((word) => isKnown(word) && PACKAGE.test(word))) return 'no';
  const verbs = [...subcommands, ...operands.slice(0, 2).filter(isKnown)];
  if (verbs.some((verb) => REMOVING.has(verb))) return 'yes';
  const isGlobal =
    program === 'volta' ||
    verbs.includes('global') ||
    options.some(({ name, value }) => name === '--global' || name === '-g' || value === 'global');
  const isInProject = host?.ownPaths.includes(`${scene.project}/node_modules/exec-guard`) === true;
  return when(verbs.some((verb) => REPLACING.has(verb)) && (isGlobal || isInProject));
}

/** Any other copy, such as a checkout under test, is judged by the files that it changes. */
function isThisGuard({ program, identity: { file, place } }: Invocation, host: Host | undefined): boolean {
  if (!GUARD.has(program)) return false;
  return place !== 'local' || (file !== undefined && host?.ownPaths.some((path) => isWithin(file, path)) === true);
}

function isOneOf(word: Word | undefined, ...texts: readonly string[]): Match {
  return word === undefined || isKnown(word) ? when(texts.includes(word ?? '')) : 'maybe';
}
