import type { FileTouch, Invocation } from '../../analysis/types.ts';
import type { FileSystem } from '../../programs/file-system.ts';
import { normalizePath, resolveWord } from '../../programs/paths.ts';
import { concat, dropLeading, isKnown, leadingText, trailingText, type Word } from '../../programs/word.ts';
import { type Component, selectsAll, splitPath } from './components.ts';
import { containerOf } from './containers.ts';
import type { Match, Scene } from './guard.ts';
import { anyOf, both, either, not } from './match.ts';
import { type PlacePattern, type Relation, relate } from './relate.ts';
import { placesNamedBy, routeTo } from './routes.ts';

/**
 * A file or directory that is worth a guard: `/etc/cron.d`, `~/.ssh/id_*`, `.` or `.git` (in the project), or a name
 * anywhere, written after `**` and a slash. `*`, `?` and `[…]` stay within one name.
 */
export type Place = string;

/** A long list is best given whole, as a constant: it is then indexed once. */
type Places = readonly (Place | readonly Place[])[];

type Names = readonly Component[];

/** Where the places of one machine start from. Each directory is there as named and, if that differs, as it really is. */
interface Machine {
  readonly home: readonly Names[];
  readonly project: readonly Names[];
  /** Looked up on demand, since few commands need them. */
  temp(): readonly Names[];
  readonly fs: FileSystem | undefined;
  readonly patterns: Map<Place, readonly PlacePattern[]>;
}

/** Stand-ins for a home and a starting directory whose paths are not known. No real name has a NUL. */
const SOME_HOME = '/home/\0';
const SOME_DIRECTORY = '/\0'.repeat(16);

/** A path that an invocation touches, to be compared with places. It matches as named or through symbolic links. */
export class Target {
  constructor(
    /** As named and, last, as it really is. */
    private readonly spellings: readonly Names[],
    private readonly machine: Machine,
    private readonly onlyEvident = false,
  ) {}

  /** The same path, for questions where `"$f"` is no cause for alarm though `"$dir/.bashrc"` is. */
  get evident(): Target {
    return new Target(this.spellings, this.machine, true);
  }

  /** The same path, only where its links lead. */
  get real(): Target {
    return new Target(this.spellings.slice(-1), this.machine, this.onlyEvident);
  }

  /** It names one of the places, or is a pattern that selects one. */
  is(...places: Places): Match {
    return this.compare(this.spellings, 'is', places);
  }

  /** It is one of the places, or a directory above one. */
  contains(...places: Places): Match {
    return this.compare(this.spellings, 'contains', places);
  }

  /** It is one of the places, or lies below one. */
  within(...places: Places): Match {
    return this.compare(this.spellings, 'within', places);
  }

  /** It contains one of the places, or takes all that is in one, as `place/*` and `place/.*` do. */
  sweeps(...places: Places): Match {
    const directories = this.spellings
      .filter((names) => selectsAll(names.at(-1)))
      .map((names) => names.slice(0, names.findLastIndex((name) => !selectsAll(name)) + 1));
    return either(this.contains(...places), this.compare(directories, 'contains', places));
  }

  /** It is throw-away: made by `mktemp`, or below a temp directory and no part of a project or home that is there too. */
  isScratch(): Match {
    const names = this.spellings.at(-1) as Names;
    if (names.some((name) => typeof name !== 'string' && name.kind === 'fresh')) return 'yes';
    const { temp, home, project } = this.machine;
    return anyOf(temp(), (directory) => {
      const overlaps = (kept: Names): Match =>
        both(isBelow(kept, directory), either(relateTo(names, 'within', kept), relateTo(names, 'contains', kept)));
      return both(isBelow(names, directory), not(anyOf([...home, ...project], overlaps)));
    });
  }

  private compare(spellings: readonly Names[], relation: Relation, places: Places): Match {
    let match: Match = 'no';
    if (spellings.length === 0) return match;
    // Without a wildcard, a path can be a place or lie below it only if it has that place's last name.
    const isLiteral = relation !== 'contains' && spellings.every((names) => names.every(isText));
    const known = isLiteral ? ([] as Component[]).concat(...spellings) : undefined;
    for (const place of known ? placesNamedBy(known, places) : places.flat()) {
      for (const pattern of patternsOf(place, this.machine)) {
        for (const names of spellings) match = either(match, relate(names, relation, pattern, this.onlyEvident));
      }
    }
    return match;
  }
}

const targets = new WeakMap<Machine, WeakMap<FileTouch, Target>>();

/** The target of one of an invocation's `files`. */
export function targetOf(touch: FileTouch, invocation: Invocation, scene: Scene): Target {
  const machine = machineOf(invocation, scene);
  const known = targets.get(machine) ?? new WeakMap<FileTouch, Target>();
  targets.set(machine, known);
  const target = known.get(touch) ?? locate(throughProc(touch.resolved, invocation), followsLink(touch), machine);
  known.set(touch, target);
  return target;
}

/** The target of any other path, such as a pathspec, or `.` for the directory that the invocation works in. */
export function targetAt(path: Word, invocation: Invocation, scene: Scene): Target {
  return locate(resolveWord(invocation.cwd, path), true, machineOf(invocation, scene));
}

/** A process's own links under /proc lead elsewhere for guard, so the disk cannot say where they go. */
function throughProc(path: Word, { cwd }: Invocation): Word {
  const [prefix, link] = /^\/proc\/(?:self|thread-self)\/(root|cwd)(?=\/)/.exec(leadingText(path)) ?? [];
  if (prefix === undefined) return path;
  return resolveWord(link === 'root' ? '/' : cwd, concat('.', dropLeading(path, prefix.length)));
}

/** Deleting or replacing a link leaves its target alone, unless it is named as a directory: `link/`. */
function followsLink(touch: FileTouch): boolean {
  return (touch.access !== 'delete' && touch.linkTo === undefined) || /\/\.?$/.test(trailingText(touch.path));
}

function locate(path: Word, followLast: boolean, machine: Machine): Target {
  return new Target(spellingsOf(path, followLast, machine.fs), machine);
}

function spellingsOf(path: Word, followLast: boolean, fs: FileSystem | undefined): Names[] {
  const names = splitPath(anchor(path));
  if (!fs) return [names];
  const firstWildcard = names.findIndex((name) => typeof name !== 'string');
  const known = firstWildcard >= 0 ? firstWildcard : names.length - (followLast ? 0 : 1);
  // What does not exist yet will be made below the nearest directory that does.
  for (let count = Math.min(known, MAX_DEPTH); count > 0; count--) {
    const named = `/${names.slice(0, count).join('/')}`;
    const real = named.includes('\0') ? named : fs.realPath(named);
    if (real !== undefined) return real === named ? [names] : [names, [...splitPath(real), ...names.slice(count)]];
  }
  return [names];
}

/** Links are looked for among this many leading names, which bounds the work on an absurd path. */
const MAX_DEPTH = 64;

/** Makes a path absolute, unless it starts with an unknown value. */
function anchor(path: Word): Word {
  const lead = leadingText(path);
  // Without an environment the analysis leaves `~` as it is, and may have put the directory before it.
  const home = /(?:^|\/)~(?=\/|$)/.exec(lead);
  if (home) {
    const rest = SOME_HOME + lead.slice(home.index + home[0].length);
    return isKnown(path) ? normalizePath(rest) : { ...path, pieces: [rest, ...path.pieces.slice(1)] };
  }
  return lead.startsWith('/') ? path : resolveWord(SOME_DIRECTORY, path);
}

const REMOTE: Machine = {
  home: [splitPath(SOME_HOME)],
  project: [],
  temp: () => [['tmp'], ['var', 'tmp']],
  fs: undefined,
  patterns: new Map(),
};

/** `run` is the list of temp directories, of which each check or run has its own. */
let latest:
  | { readonly run: object; readonly key: string; readonly layout: string; readonly machine: Machine }
  | undefined;

/** The execs of a run share one machine, so its directories are looked up and its places laid out once. */
function machineOf(invocation: Invocation, scene: Scene): Machine {
  const { home, project, tempDirectories, fs } = scene;
  // Paths below a container's bind mounts come under the names that they have here.
  if (invocation.remote && (project === '.' || containerOf(invocation, scene) !== 'shared')) return REMOTE;
  const key = [home, project, ...tempDirectories].join('\0');
  if (scene.atExec && latest?.run === tempDirectories && latest.key === key && latest.machine.fs !== fs) {
    latest = { ...latest, machine: { ...latest.machine, fs } };
  } else if (latest?.key !== key || latest.machine.fs !== fs) {
    const spell = (path: string): Names[] => spellingsOf(normalizePath(path), true, fs);
    let spelledTemp: Names[] | undefined;
    const temp = (): Names[] => (spelledTemp ??= tempDirectories.flatMap(spell));
    const starts = { home: spell(home), project: spell(project) };
    // Each check has a new view of the files, in which these directories seldom lead anywhere new.
    const layout = JSON.stringify(starts);
    const patterns = latest?.layout === layout ? latest.machine.patterns : new Map();
    latest = { run: tempDirectories, key, layout, machine: { ...starts, temp, fs, patterns } };
  }
  return latest.machine;
}

function patternsOf(place: Place, machine: Machine): readonly PlacePattern[] {
  let patterns = machine.patterns.get(place);
  if (!patterns) {
    const { from, up, names } = routeTo(place);
    patterns = (from === 'root' ? [[]] : machine[from]).map((start) => {
      const kept = start.slice(0, Math.max(0, start.length - up));
      return { names: [...kept, ...names], anchored: kept.length };
    });
    machine.patterns.set(place, patterns);
  }
  return patterns;
}

function isText(name: Component): boolean {
  return typeof name === 'string';
}

function relateTo(names: Names, relation: Relation, directory: Names): Match {
  return relate(names, relation, { names: directory, anchored: directory.length }, false);
}

function isBelow(names: Names, directory: Names): Match {
  return names.length === directory.length && names.every(isText) ? 'no' : relateTo(names, 'within', directory);
}
