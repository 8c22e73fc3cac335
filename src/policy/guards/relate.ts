import { type Component, fitsComponent, isDeep, type Names, type Wildcard } from './components.ts';
import type { Match } from './guard.ts';
import { both, either } from './match.ts';

/** The path is the place; is it or a directory above it; is it or lies below it. */
export type Relation = 'is' | 'contains' | 'within';

export interface PlacePattern {
  readonly names: Names;
  /** How many of the names are the home or project directory that the place starts from. */
  readonly anchored: number;
}

/**
 * Compares a path with a place, name by name. With `evident`, a name of the place counts only where the path's own
 * text points at it, so an unknown value may stand for the home or the project but not for `.ssh`.
 */
export function relate(path: Names, relation: Relation, place: PlacePattern, evident: boolean): Match {
  const { names } = place;
  // Most paths are told from a place by one of their first names or by the last, with no search.
  let start = 0;
  for (; start < path.length && start < names.length; start++) {
    const name = path[start] as Component;
    if (typeof name !== 'string' || isDeep(names[start] as Component)) break;
    if (fitsComponent(name, names[start] as Component) === 'no') return 'no';
  }
  if (start === names.length && relation === 'within') return 'yes';
  if (start === names.length && typeof path[start] === 'string') return 'no';
  if (start === path.length && relation === 'contains' && !names.some(isDeep)) return 'yes';
  if (relation === 'is' && endsOtherwise(path.at(-1), names.at(-1))) return 'no';
  if (relation !== 'contains' && lacksName(path, place, start, evident)) return 'no';
  // `reached[n]`: do the names of the path read so far make up the first `n` names of the place?
  let reached = noneReached(place);
  reached[start] = 'yes';
  skipOptional(reached, names);
  let entered = reached[names.length] as Match;
  for (let index = start; index < path.length; index++) {
    reached = advance(reached, path[index] as Component, place, evident);
    entered = either(entered, reached[names.length] as Match);
    if (reached.every((match) => match === 'no')) break;
  }
  if (relation === 'within') return entered;
  // Any directory could hold `**/name`, so only the file itself is known to contain it.
  const above = relation === 'contains' && !names.some(isDeep) ? reached : reached.slice(-1);
  const match = above.reduce(either);
  // An unknown value may hold slashes, and so lead below a name that it fits.
  return path.some(isUnbounded) && !names.some(isDeep) ? both(match, 'maybe') : match;
}

function advance(reached: readonly Match[], name: Component, place: PlacePattern, evident: boolean): Match[] {
  const next = noneReached(place);
  const reach = (count: number, match: Match): void => {
    next[count] = either(next[count] as Match, match);
  };
  let floating = false;
  // A deep name that has begun, and may take in more names of the place.
  let begun: Match = 'no';
  place.names.forEach((wanted, index) => {
    const here = reached[index] as Match;
    if (isDeep(wanted)) {
      floating = true;
      reach(index, either(here, begun));
    } else if (typeof name === 'string') {
      if (here !== 'no') reach(index + 1, both(here, fitsComponent(name, wanted)));
    } else {
      const counts = !evident || isEvidence(name, place, index);
      const fits = counts ? fitsComponent(name, wanted) : 'no';
      const guessed = floating && typeof wanted === 'string';
      reach(index + 1, both(here, guessed ? both(fits, 'maybe') : fits));
      if (!name.deep) return;
      if (counts && endsAs(name, wanted)) reach(index + 1, begun);
      begun = counts && (begun !== 'no' || (here !== 'no' && beginsAs(name, wanted))) ? 'maybe' : 'no';
    }
  });
  if (typeof name !== 'string' && name.optional) {
    for (const [count, match] of reached.entries()) reach(count, name.kind === 'glob' ? match : both(match, 'maybe'));
  }
  skipOptional(next, place.names);
  return next;
}

/** Some name of the place is one that no name of the path can stand for. The last is the most telling. */
function lacksName(path: Names, place: PlacePattern, start: number, evident: boolean): boolean {
  for (let index = place.names.length - 1; index >= start; index--) {
    const wanted = place.names[index] as Component;
    const standsFor = (name: Component): boolean => {
      if (typeof name !== 'string' && evident && !isEvidence(name, place, index)) return false;
      return isDeep(name) || fitsComponent(name, wanted) !== 'no';
    };
    if (!isDeep(wanted) && !path.some(standsFor)) return true;
  }
  return false;
}

/** A written wildcard selects a place that is known to exist, but only may select a name that could be anywhere. */
function isEvidence(name: Wildcard, { names, anchored }: PlacePattern, index: number): boolean {
  if (index < anchored || pointsAt(name, names[index] as Component)) return true;
  const firstDeep = names.findIndex(isDeep);
  return name.kind === 'glob' && (firstDeep < 0 || firstDeep > index);
}

function endsOtherwise(name: Component | undefined, wanted: Component | undefined): boolean {
  if (name === undefined || wanted === undefined || isDeep(name) || isDeep(wanted)) return false;
  return fitsComponent(name, wanted) === 'no';
}

function pointsAt(name: Wildcard, wanted: Component): boolean {
  if (typeof wanted === 'string') return name.lead.length > 1 || name.tail === wanted;
  return (
    wanted.pattern === '*' || (name.lead.length > 1 && wanted.lead !== '') || (name.tail !== '' && wanted.tail !== '')
  );
}

function beginsAs({ lead }: Wildcard, wanted: Component): boolean {
  return typeof wanted !== 'string' || wanted.startsWith(lead);
}

function endsAs({ tail }: Wildcard, wanted: Component): boolean {
  return typeof wanted !== 'string' || wanted.endsWith(tail);
}

function isUnbounded(name: Component): boolean {
  return typeof name !== 'string' && name.kind === 'unknown' && name.deep;
}

function noneReached(place: PlacePattern): Match[] {
  return new Array<Match>(place.names.length + 1).fill('no');
}

function skipOptional(reached: Match[], names: Names): void {
  names.forEach((name, index) => {
    if (isDeep(name)) reached[index + 1] = either(reached[index + 1] as Match, reached[index] as Match);
  });
}
