import type { FileTouch, Invocation } from '../../analysis/types.ts';
import { resolveWord } from '../../programs/paths.ts';
import { concat, dropLeading, leadingText, trailingText, type Word } from '../../programs/word.ts';
import { containerOf } from './containers.ts';
import type { Scene } from './guard.ts';
import { REMOTE_MACHINE } from './machine.ts';
import { spellingsOf } from './spellings.ts';
import { Target } from './target.ts';

/** The target of one of an invocation's `files`. */
export function targetOf(touch: FileTouch, invocation: Invocation, scene: Scene): Target {
  let target = scene.targets.get(touch);
  if (!target) {
    target = locate(throughProc(touch.resolved, invocation), followsLink(touch), invocation, scene);
    scene.targets.set(touch, target);
  }
  return target;
}

/** The target of any other path, such as a pathspec, or `.` for the directory that the invocation works in. */
export function targetAt(path: Word, invocation: Invocation, scene: Scene): Target {
  return locate(resolveWord(invocation.cwd, path), true, invocation, scene);
}

/** A process's own links under /proc lead elsewhere for guard, so the disk cannot say where they go. */
function throughProc(path: Word, { cwd }: Invocation): Word {
  const found = /^\/proc\/(?:self|thread-self)\/(root|cwd)(?=\/)/.exec(leadingText(path));
  if (!found) return path;
  return resolveWord(found[1] === 'root' ? '/' : cwd, concat('.', dropLeading(path, found[0].length)));
}

/** Deleting or replacing a link leaves its target alone, unless it is named as a directory: `link/`. */
function followsLink(touch: FileTouch): boolean {
  return (touch.access !== 'delete' && touch.linkTo === undefined) || /\/\.?$/.test(trailingText(touch.path));
}

function locate(path: Word, followLast: boolean, invocation: Invocation, scene: Scene): Target {
  // Paths below a container's bind mounts come under the names that they have here.
  const isHere = !invocation.remote || (scene.project !== '.' && containerOf(invocation, scene) === 'shared');
  return isHere
    ? new Target(spellingsOf(path, followLast, scene.fs), scene.machine)
    : new Target(spellingsOf(path, followLast, undefined), REMOTE_MACHINE);
}
