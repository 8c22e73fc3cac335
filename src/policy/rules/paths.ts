import type { FileTouch, Invocation } from '../../analysis/types.ts';
import { matchesPathGlob } from '../../programs/glob.ts';
import { isWithin, normalizePath, resolvePath } from '../../programs/paths.ts';
import { isGlob, isKnown, showWord, type Word } from '../../programs/word.ts';
import type { Match, Scene } from '../guards/guard.ts';
import { both, either, not, when } from '../guards/match.ts';
import { oncePer } from '../guards/once-per.ts';
import { targetAt, targetOf } from '../guards/places.ts';
import type { Place } from '../guards/routes.ts';
import type { Target } from '../guards/target.ts';

/** The first file that each operand names. */
const filesByPath = oncePer(
  ({ files }: Invocation) =>
    new Map(
      files
        .filter(({ redirect }) => !redirect)
        .map((file) => [file.path, file] as const)
        .reverse(),
    ),
);

/** For a deny or ask rule: the file matches as written, resolved or through links, or is a tree that holds a match. */
export function catchesFile(place: Place, file: FileTouch, invocation: Invocation, scene: Scene): Match {
  if (isWrittenAs(place, file.path)) return 'yes';
  const target = targetOf(file, invocation, scene);
  const match = both(isAt(target, place), certainty(place, file.resolved));
  const named = place.replace(/\/\*\*?$/, '');
  if (match === 'yes' || !file.recursive || !mayExist(named, scene)) return match;
  return either(match, both(target.contains(named), file.selective ? 'maybe' : 'yes'));
}

export function catchesOperand(place: Place, operand: Word, invocation: Invocation, scene: Scene): Match {
  if (isWrittenAs(place, operand)) return 'yes';
  // The empty word names no file, though it would resolve to the directory.
  if (operand === '') return 'no';
  const file = filesByPath(invocation).get(operand);
  const target = file ? targetOf(file, invocation, scene) : targetAt(operand, invocation, scene);
  return both(isAt(target, place), certainty(place, operand));
}

/** For an allow rule: every file that the path can really name matches. */
export function coversFile(place: Place, file: FileTouch, invocation: Invocation, scene: Scene): Match {
  const anchored = place.startsWith('**') ? `./${place}` : place;
  // Taken as a name, `*.o` fits `*.o` and `*` but not `a.o`, which it merely selects.
  if (isGlob(file.resolved)) return isAt(targetAt(showWord(file.resolved), invocation, scene).real, anchored);
  // An unknown part may hold `../`.
  return both(isAt(targetOf(file, invocation, scene).real, anchored), isKnown(file.resolved) ? 'yes' : 'maybe');
}

export function coversOperand(place: Place, operand: Word, invocation: Invocation, scene: Scene): Match {
  const file = filesByPath(invocation).get(operand);
  if (file) return coversFile(place, file, invocation, scene);
  return isKnown(operand) ? when(isWrittenAs(place, operand)) : 'maybe';
}

/** The path that a rule means by `~/x`, `./x` or `/x`. */
export function absolute(place: Place, { home, project }: Scene): string {
  return isWithin(place, '~') ? normalizePath(home + place.slice(1)) : resolvePath(project, place);
}

/** A place that starts with `..` speaks only of what lies outside the project, and `../**` of all of that. */
function isAt(target: Target, place: Place): Match {
  if (!isWithin(place, '..')) return target.is(place);
  return both(not(target.real.within('.')), place === '../**' ? 'yes' : target.is(place));
}

/** An unknown value may hold slashes, so only `**` is sure to take it. */
function certainty(place: Place, path: Word): Match {
  return isKnown(path) || isGlob(path) || place.includes('**') ? 'yes' : 'maybe';
}

function isWrittenAs(place: Place, word: Word): boolean {
  return isKnown(word) && !isWithin(place, '..') && matchesPathGlob(normalizePath(place), normalizePath(word));
}

function mayExist(place: Place, scene: Scene): boolean {
  return !/[*?[]/.test(place) && (!scene.fs || scene.fs.stat(absolute(place, scene)) !== undefined);
}
