import type { Surroundings } from '../../spec.ts';
import { isKnown, type Word } from '../../word.ts';

/** A variable that the command exported, or that the environment is known to hold. Any other is taken for unset. */
export function variable(surroundings: Surroundings, name: string): Word | undefined {
  const value = surroundings.env(name);
  return value === undefined || isKnown(value) ? value : surroundings.exported(name);
}

/** A variable's text, when that is known and not empty. */
export function knownVariable(surroundings: Surroundings, name: string): string | undefined {
  const value = surroundings.env(name);
  return isKnown(value) && value !== '' ? value : undefined;
}

/** Where the user's programs keep their settings, by the XDG base directory specification. */
export function configurationHome(
  surroundings: Surroundings,
  home = knownVariable(surroundings, 'HOME'),
): string | undefined {
  return knownVariable(surroundings, 'XDG_CONFIG_HOME') ?? (home && `${home}/.config`);
}

export function userShell(surroundings: Surroundings): Word {
  return variable(surroundings, 'SHELL') || 'bash';
}
