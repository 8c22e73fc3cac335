import { normalizePath } from '../../programs/paths.ts';
import { Recent } from '../../programs/recent.ts';
import { type Component, parseComponent, splitPath } from './components.ts';

/** The way to a place, which is the same on every machine: where it starts, how far it climbs, and the names after that. */
interface Route {
  readonly from: 'home' | 'project' | 'root';
  readonly up: number;
  readonly names: readonly Component[];
}

const routes = new Recent<Route>(4096);

export function routeTo(place: string): Route {
  return routes.get(place, () => {
    const from = /^~(\/|$)/.test(place) ? 'home' : /^(\/|\*\*\/)/.test(place) ? 'root' : 'project';
    const path = normalizePath(from === 'home' ? `.${place.slice(1)}` : place);
    const names = (splitPath(path) as string[]).filter((name) => name !== '.');
    const up = names.lastIndexOf('..') + 1;
    return { from, up, names: names.slice(up).map(parseComponent) };
  });
}

/** Places by their last name. Those that end in a wildcard are under the empty name. */
const indexes = new WeakMap<readonly string[], ReadonlyMap<Component, readonly string[]>>();

/** The places whose last name is one of `names`, or a wildcard. */
export function placesNamedBy(names: readonly Component[], places: readonly (string | readonly string[])[]): string[] {
  const found: string[] = [];
  for (const entry of places) {
    if (typeof entry === 'string') {
      if (lastNameOf(entry) === '' || names.includes(lastNameOf(entry))) found.push(entry);
      continue;
    }
    const index = indexOf(entry);
    for (const name of ['', ...names]) found.push(...(index.get(name) ?? []));
  }
  return found;
}

function indexOf(places: readonly string[]): ReadonlyMap<Component, readonly string[]> {
  const known = indexes.get(places);
  if (known) return known;
  const index = new Map<Component, string[]>();
  for (const place of places) index.set(lastNameOf(place), [...(index.get(lastNameOf(place)) ?? []), place]);
  indexes.set(places, index);
  return index;
}

function lastNameOf(place: string): string {
  const last = routeTo(place).names.at(-1);
  return typeof last === 'string' ? last : '';
}
