import { isWithin } from '../../programs/paths.ts';
import { knownLength, type Names, selectsAll } from './components.ts';
import type { Match } from './guard.ts';
import type { Machine } from './machine.ts';
import { anyOf, both, either, not } from './match.ts';
import { indexOf, type Places } from './place-index.ts';
import { type Relation, relate } from './relate.ts';
import { patternsOf } from './routes.ts';

/** A path that an invocation touches, to be compared with places. It matches as named or through symbolic links. */
export class Target {
  #leads: readonly string[] | undefined;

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
    return this.spellings.length === 1 ? this : new Target(this.spellings.slice(-1), this.machine, this.onlyEvident);
  }

  /** It names one of the places, or is a pattern that selects one. */
  is(places: Places): Match {
    return this.compare(this.spellings, 'is', places);
  }

  /** It is one of the places, or a directory above one. */
  contains(places: Places): Match {
    return this.compare(this.spellings, 'contains', places);
  }

  /** It is one of the places, or lies below one. */
  within(places: Places): Match {
    return this.compare(this.spellings, 'within', places);
  }

  /** It contains one of the places, or takes all that is in one, as `place/*` and `place/.*` do. */
  sweeps(places: Places): Match {
    const whole = this.contains(places);
    if (!this.spellings.some((names) => selectsAll(names.at(-1)))) return whole;
    const directories = this.spellings
      .filter((names) => selectsAll(names.at(-1)))
      .map((names) => names.slice(0, names.findLastIndex((name) => !selectsAll(name)) + 1));
    return either(whole, this.compare(directories, 'contains', places));
  }

  /** False when its known names part from a normalized path, so that neither can lie in the other. It needs no index. */
  mayMeet(path: string): boolean {
    this.#leads ??= this.spellings.map((names) => `/${names.slice(0, knownLength(names)).join('/')}`);
    if (path[0] !== '/') return true;
    for (const lead of this.#leads) if (isWithin(lead, path) || isWithin(path, lead)) return true;
    return false;
  }

  /** It is throw-away: made by `mktemp`, or below a temp directory and no part of a project or home that is there too. */
  isScratch(): Match {
    const names = this.spellings.at(-1) as Names;
    if (names.some((name) => typeof name !== 'string' && name.kind === 'fresh')) return 'yes';
    const { machine } = this;
    return anyOf(machine.temp, (directory) => {
      const isInside = isBelow(names, directory);
      if (isInside === 'no') return isInside;
      const overlaps = (kept: Names): Match =>
        both(isBelow(kept, directory), either(relateTo(names, 'within', kept), relateTo(names, 'contains', kept)));
      return both(isInside, not(anyOf([...machine.home, ...machine.project], overlaps)));
    });
  }

  private compare(spellings: readonly Names[], relation: Relation, places: Places): Match {
    let match: Match = 'no';
    for (const names of spellings) {
      for (const route of indexOf(places).candidates(names, relation, this.machine)) {
        for (const pattern of patternsOf(route, this.machine)) {
          match = either(match, relate(names, relation, pattern, this.onlyEvident));
          if (match === 'yes') return match;
        }
      }
    }
    return match;
  }
}

function relateTo(names: Names, relation: Relation, directory: Names): Match {
  return relate(names, relation, { names: directory, anchored: directory.length }, false);
}

function isBelow(names: Names, directory: Names): Match {
  const isAsDeep = names.length === directory.length && knownLength(names) === names.length;
  return isAsDeep ? 'no' : relateTo(names, 'within', directory);
}
