import type { Surroundings } from '../../spec.ts';
import { isKnown, type Word } from '../../word.ts';
import type { Setting } from './configuration.ts';

/** A variable that the command exported, or that the environment is known to hold. */
export function variable(surroundings: Surroundings, name: string): Word | undefined {
  const value = surroundings.env(name);
  return value === undefined || isKnown(value) ? value : surroundings.exported(name);
}

/** A variable's text, when that is known and not empty. */
export function knownVariable(surroundings: Surroundings, name: string): string | undefined {
  const value = surroundings.env(name);
  return isKnown(value) && value !== '' ? value : undefined;
}

/** A variable as a setting, in a list of at most one. */
export function settingFrom(surroundings: Surroundings, name: string): Setting[] {
  const value = variable(surroundings, name);
  return value === undefined ? [] : [{ key: name, value, origin: originOf(surroundings, name) }];
}

/** An inherited variable is the user's configuration, like a file; an exported one is the command's own text. */
export function originOf(surroundings: Surroundings, name: string): string | undefined {
  return surroundings.exported(name) === undefined ? `$${name}` : undefined;
}
