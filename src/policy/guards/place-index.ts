import { Recent } from '../../programs/recent.ts';
import { fitsComponent, isDeep, knownLength, type Names, type Wildcard } from './components.ts';
import type { Machine } from './machine.ts';
import { oncePer } from './once-per.ts';
import type { Relation } from './relate.ts';
import { type Place, type Route, routeTo } from './routes.ts';

/** One place, or a list of them. A list is indexed when first used, so keep it as a constant. */
export type Places = Place | readonly Place[];

const singles = new Recent<PlaceIndex>(4096);
const indexOfList = oncePer((places: readonly Place[]) => new PlaceIndex(places));

export function indexOf(places: Places): PlaceIndex {
  return typeof places === 'string' ? singles.get(places, () => new PlaceIndex([places])) : indexOfList(places);
}

/**
 * Narrows many places down to those that a path could be related to, which for most paths are none. It holds no fact
 * about any machine, so it never goes stale, and it seldom has to ask where the home and the project really are.
 */
class PlaceIndex {
  private readonly root = new Branch();
  private readonly home = new Branch();
  private readonly project = new Branch();
  private readonly anywhere = new Branch();

  constructor(places: readonly Place[]) {
    for (const route of places.map(routeTo)) {
      const { from, up, names } = route;
      const [first] = names;
      // A route that climbs leads anywhere, so every path is compared with it.
      if (up > 0) this.root.add(route, []);
      else if (from === 'root' && first && isDeep(first)) this.anywhere.add(route, names.slice(1));
      else this[from].add(route, names);
    }
  }

  candidates(path: Names, relation: Relation, machine: Machine): Route[] {
    const known = knownLength(path);
    const search: Search = { path, known, goesOn: relation === 'contains' || known < path.length, found: [] };
    this.root.follow(search, 0);
    if (!this.home.isEmpty) this.home.followAny(search, search.goesOn && leadsTo(machine.home, search));
    if (!this.project.isEmpty) this.project.followAny(search, search.goesOn && leadsTo(machine.project, search));
    if (!this.anywhere.isEmpty) this.anywhere.followAny(search, known < path.length);
    return search.found;
  }
}

interface Search {
  readonly path: Names;
  /** How many of its first names are plain text. */
  readonly known: number;
  /** Places that lie beyond those names count too. */
  readonly goesOn: boolean;
  readonly found: Route[];
}

/** The routes that begin with the same names. It makes no list that would stay empty, since a snapshot holds hundreds. */
class Branch {
  /** Those that end here, or go on with `**`. */
  private arrived: Route[] | undefined;
  private byName: Map<string, Branch> | undefined;
  private byWildcard: { readonly wildcard: Wildcard; readonly branch: Branch }[] | undefined;

  get isEmpty(): boolean {
    return !this.arrived && !this.byName && !this.byWildcard;
  }

  add(route: Route, [name, ...rest]: Names): void {
    if (name === undefined || isDeep(name)) this.arrived = (this.arrived ?? []).concat(route);
    else this.branchFor(name).add(route, rest);
  }

  /** For routes whose start is not the root: it may be at any of the known names or, if `isAhead`, after them. */
  followAny(search: Search, isAhead: boolean): void {
    this.collect(search.found, isAhead);
    if (!isAhead) for (let at = 0; at < search.known; at++) this.descend(search, at);
  }

  follow(search: Search, at: number): void {
    const isAtEnd = at === search.known;
    this.collect(search.found, isAtEnd && search.goesOn);
    if (!isAtEnd) this.descend(search, at);
  }

  private collect(found: Route[], withLonger: boolean): void {
    if (this.arrived) for (const route of this.arrived) found.push(route);
    if (!withLonger) return;
    for (const branch of this.byName?.values() ?? []) branch.collect(found, true);
    for (const { branch } of this.byWildcard ?? []) branch.collect(found, true);
  }

  private descend(search: Search, at: number): void {
    const name = search.path[at] as string;
    this.byName?.get(name)?.follow(search, at + 1);
    if (!this.byWildcard) return;
    for (const { wildcard, branch } of this.byWildcard) {
      if (fitsComponent(name, wildcard) === 'yes') branch.follow(search, at + 1);
    }
  }

  private branchFor(name: string | Wildcard): Branch {
    const isText = typeof name === 'string';
    const known = isText
      ? this.byName?.get(name)
      : this.byWildcard?.find(({ wildcard }) => wildcard.pattern === name.pattern)?.branch;
    if (known) return known;
    const branch = new Branch();
    if (isText) this.byName = (this.byName ?? new Map()).set(name, branch);
    else this.byWildcard = (this.byWildcard ?? []).concat({ wildcard: name, branch });
    return branch;
  }
}

/** The known names are one of the directories, or lie above one. */
function leadsTo(directories: readonly Names[], { path, known }: Search): boolean {
  return directories.some(
    (directory) => known <= directory.length && directory.every((name, at) => at >= known || name === path[at]),
  );
}
