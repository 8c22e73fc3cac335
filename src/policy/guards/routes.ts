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
