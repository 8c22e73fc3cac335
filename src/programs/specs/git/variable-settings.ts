import type { Surroundings } from '../../spec.ts';
import { variable } from '../shared/variables.ts';
import type { Setting } from './configuration.ts';

/** A variable as a setting, in a list of at most one. */
export function settingFrom(surroundings: Surroundings, name: string): Setting[] {
  const value = variable(surroundings, name);
  return value === undefined ? [] : [{ key: name, value, origin: originOf(surroundings, name) }];
}

/** An inherited variable is the user's configuration, like a file; an exported one is the command's own text. */
export function originOf(surroundings: Surroundings, name: string): string | undefined {
  return surroundings.exported(name) === undefined ? `$${name}` : undefined;
}
