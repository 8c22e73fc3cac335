import type { FileSystem } from '../../programs/file-system.ts';
import { baseName, directoriesFrom, directoryName, isWithin, parentOf, resolvePath } from '../../programs/paths.ts';

/** Places to be left out of every tree that is granted. */
export class Exclusions {
  readonly #places: ReadonlySet<string>;
  readonly #above = new Set<string>();

  constructor(places: readonly string[]) {
    this.#places = new Set(places);
    for (const place of places) {
      for (let at = parentOf(place); !this.#above.has(at); at = parentOf(at)) this.#above.add(at);
    }
  }

  /** The path is one of the places, or lies below one. */
  covers(path: string): boolean {
    for (let at = path; !this.#places.has(at); at = parentOf(at)) if (at === '/') return false;
    return true;
  }

  /** One of the places lies below the directory, which therefore cannot be granted whole. */
  splits(directory: string): boolean {
    return this.#above.has(directory);
  }

  /** Landlock only grants, so a tree that holds a place is granted as the entries beside the way down to it. */
  carve(trees: readonly string[], fs: FileSystem): string[] {
    const granted: string[] = [];
    const visit = (path: string): void => {
      if (this.#places.has(path)) return;
      if (!this.#above.has(path)) granted.push(path);
      else for (const name of fs.readDirectory(path) ?? []) visit(path === '/' ? `/${name}` : `${path}/${name}`);
    };
    for (const tree of outermost(trees)) if (!this.covers(tree)) visit(tree);
    return granted;
  }
}

/** Those of the paths that lie below no other. */
function outermost(paths: readonly string[]): string[] {
  const all = new Set(paths);
  return [...all].filter((path) => !directoriesFrom(path).some((above) => above !== path && all.has(above)));
}

/** Where the path leads, or would once it is made. */
export function realPlace(path: string, fs: FileSystem): string {
  const anchor = nearestExisting(path, fs);
  const real = fs.realPath(anchor) ?? anchor;
  return real === anchor ? path : resolvePath(real, `./${path.slice(anchor.length)}`);
}

/** What it leads to, and every link on the way, since replacing one of those would lead it elsewhere. */
export function placesOnWayTo(path: string, fs: FileSystem): string[] {
  const real = realPlace(path, fs);
  if (real === path) return [path];
  const links = directoriesFrom(path).flatMap((step) => {
    const entry = resolvePath(realPlace(directoryName(step), fs), baseName(step));
    return entry === realPlace(step, fs) || isWithin(real, entry) ? [] : [entry];
  });
  return [real, ...links];
}

export function nearestExisting(path: string, fs: FileSystem): string {
  let at = path;
  while (at !== '/' && !fs.stat(at)) at = parentOf(at);
  return at;
}
