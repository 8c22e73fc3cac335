import type { Surroundings } from '../../spec.ts';
import { isKnown, type Word } from '../../word.ts';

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
