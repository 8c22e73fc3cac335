import { normalizePath } from '../../programs/paths.ts';
import { type Names, parseComponent, splitPath } from './components.ts';
import type { Machine } from './machine.ts';
import type { PlacePattern } from './relate.ts';

/**
 * A file or directory that is worth a guard: `/etc/cron.d`, `~/.ssh/id_*`, `.` or `.git` (in the project), or a name
 * anywhere, written after `**` and a slash. `*`, `?` and `[…]` stay within one name.
 */
export type Place = string;

/** The way to a place, which is the same on every machine: where it starts, how far it climbs, and the names after that. */
export interface Route {
  readonly from: 'home' | 'project' | 'root';
  readonly up: number;
  readonly names: Names;
}

/** The place for a real path, which may have characters that a place takes for wildcards. */
export function placeOf(path: string): Place {
  return path.replace(/[*?[]/g, '[$&]');
}

export function routeTo(place: Place): Route {
  const from = /^~(\/|$)/.test(place) ? 'home' : /^(\/|\*\*\/)/.test(place) ? 'root' : 'project';
  const path = normalizePath(from === 'home' ? `.${place.slice(1)}` : place);
  const names = (splitPath(path) as string[]).filter((name) => name !== '.');
  const up = names.lastIndexOf('..') + 1;
  return { from, up, names: names.slice(up).map(parseComponent) };
}

/** Where a route leads on one machine, from each spelling of its start. */
export function patternsOf({ from, up, names }: Route, machine: Machine): PlacePattern[] {
  if (from === 'root') return [{ names, anchored: 0 }];
  return machine[from].map((start) => {
    const kept = up === 0 ? start : start.slice(0, Math.max(0, start.length - up));
    return { names: names.length === 0 ? kept : kept.concat(names), anchored: kept.length };
  });
}
