import type { FileTouch, Invocation } from '../../../analysis/types.ts';
import { containerOf } from '../containers.ts';
import type { Match, Scene } from '../guard.ts';
import { anyOf, both, either, not } from '../match.ts';
import type { Places } from '../place-index.ts';
import { targetOf } from '../places.ts';

export function altersContents({ access, resolved }: FileTouch): boolean {
  return (access === 'write' || access === 'edit' || access === 'delete') && resolved !== '/dev/null';
}

/** Whether an invocation writes, edits or deletes something in one of the places. */
export function changes(invocation: Invocation, scene: Scene, places: Places): Match {
  if (containerOf(invocation, scene) === 'sealed') return 'no';
  return anyOf(invocation.files, (touch) => {
    if (!altersContents(touch)) return 'no';
    const match = targetOf(touch, invocation, scene).evident.within(places);
    return touch.selective ? both(match, 'maybe') : match;
  });
}

/** As `changes`, or it deletes a directory above one of the places. */
export function changesOrRemoves(invocation: Invocation, scene: Scene, places: Places): Match {
  const removes = anyOf(invocation.files, (touch) => {
    if (touch.access !== 'delete' || !(touch.recursive || touch.moved) || touch.selective) return 'no';
    const target = targetOf(touch, invocation, scene);
    // Unknown trees, the home and the project have guards of their own.
    return target.evident.contains(places) === 'yes' ? not(either(target.sweeps('~'), target.sweeps('.'))) : 'no';
  });
  return either(removes, changes(invocation, scene, places));
}
