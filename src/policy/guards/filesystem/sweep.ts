import type { FileTouch, Invocation } from '../../../analysis/types.ts';
import { baseName, directoryName } from '../../../programs/paths.ts';
import { isGlob, isKnown } from '../../../programs/word.ts';
import type { Match, Scene } from '../guard.ts';
import { anyOf, both, either, when } from '../match.ts';
import type { Places } from '../place-index.ts';
import { targetAt, targetOf } from '../places.ts';

/** It deletes, moves or changes the permissions of a directory with all that is below it. */
export function takesTree({ access, recursive, moved }: FileTouch): boolean {
  return (access === 'delete' || access === 'permissions') && (recursive === true || moved === true);
}

/** Whether some of an invocation's touches take one of the places whole, or everything in it. */
export function sweeps(touches: readonly FileTouch[], places: Places, invocation: Invocation, scene: Scene): Match {
  if (touches.length === 0) return 'no';
  const named = anyOf(touches, (touch) => {
    const match = targetOf(touch, invocation, scene).sweeps(places);
    // Moving an unknown path is everyday work, and can be undone.
    if (touch.moved && match === 'maybe') return 'no';
    return touch.selective ? both(match, 'maybe') : match;
  });
  return named === 'yes' ? named : either(named, when(namesEveryEntry(touches, places, invocation, scene)));
}

/** `rm dir/*` needs no `-r` to empty a directory of its files. */
export function deletesByPattern({ access, resolved }: FileTouch): boolean {
  return access === 'delete' && isGlob(resolved);
}

/** At an exec the shell has already turned `place/*` into a list of entries. */
function namesEveryEntry(touches: readonly FileTouch[], places: Places, invocation: Invocation, scene: Scene): boolean {
  const { fs } = scene;
  if (!fs || invocation.remote || touches.length < 2) return false;
  const pathsByDirectory = new Map<string, string[]>();
  for (const { resolved, selective } of touches) {
    if (!isKnown(resolved) || selective) continue;
    const directory = directoryName(resolved);
    const paths = pathsByDirectory.get(directory);
    if (paths) paths.push(resolved);
    else pathsByDirectory.set(directory, [resolved]);
  }
  return [...pathsByDirectory].some(([directory, paths]) => {
    if (paths.length < 2 || targetAt(directory, invocation, scene).is(places) !== 'yes') return false;
    const names = new Set(paths.map(baseName));
    const entries = fs.readDirectory(directory) ?? [];
    // A directory that is only where the command started may hold nothing but the command's own output.
    if (directory === scene.project && directory !== scene.home && !entries.includes('.git')) return false;
    return [false, true].some((hidden) => {
      const selected = entries.filter((entry) => entry.startsWith('.') === hidden);
      return selected.length > 1 && selected.every((entry) => names.has(entry));
    });
  });
}
