import type { FileTouch, Invocation } from '../../../analysis/types.ts';
import { showWord, trailingText } from '../../../programs/word.ts';
import { altersContents } from '../filesystem/changes.ts';
import type { Guard, Match, Scene } from '../guard.ts';
import { anyOf, both, either, not } from '../match.ts';
import { targetOf } from '../places.ts';
import type { Target } from '../target.ts';
import { isInCloneStore } from './build-output.ts';

const DURABLE = ['objects', 'refs', 'logs', 'packed-refs', 'reftable', 'HEAD'].flatMap((name) => [
  `**/.git/${name}`,
  `**/*.git/${name}`,
]);
const DIRECTORIES = ['**/.git', '**/.git/modules', '**/.git/worktrees'];

/** `.git`, or `.git/*`. */
function takesWhole({ evident }: Target): Match {
  const isInside = evident.within('.git');
  return either(evident.is(DIRECTORIES), isInside === 'no' ? 'no' : both(isInside, evident.sweeps('.git')));
}

function destroysMetadata(file: FileTouch, invocation: Invocation, scene: Scene): Match {
  const { access, resolved, selective } = file;
  if (!altersContents(file)) return 'no';
  const target = targetOf(file, invocation, scene);
  const whole = access === 'delete' && file.recursive ? takesWhole(target) : 'no';
  const match = either(whole, target.evident.within(DURABLE));
  if (match === 'no' || isInCloneStore(target, invocation, scene)) return 'no';
  // Stale locks and half-written packs are meant to be removed by hand.
  if (trailingText(resolved).endsWith('.lock') || /\/tmp_[^/]*$/.test(showWord(resolved))) return 'no';
  return both(both(match, selective ? 'maybe' : 'yes'), not(target.isScratch()));
}

export const METADATA_GUARD: Guard = {
  id: 'git-metadata',
  level: 'deny',
  reason: "destroys the repository's history",
  instead: 'change the repository with git commands, or work in a fresh clone',
  stops: ['rm -rf .git', 'rm -r .git/objects/*', 'echo > .git/refs/heads/main', 'mv .git /tmp/old'],
  spares: ['rm -f .git/index.lock', 'cat .git/HEAD', 'rm -rf /tmp/trial/.git', 'rm -rf .github'],
  effects: ['fs:write', 'fs:delete'],
  test: (invocation, scene) => anyOf(invocation.files, (file) => destroysMetadata(file, invocation, scene)),
};
