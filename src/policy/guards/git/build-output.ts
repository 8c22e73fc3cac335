import type { Invocation } from '../../../analysis/types.ts';
import type { Scene } from '../guard.ts';
import { listOf } from '../names.ts';
import { targetAt } from '../places.ts';
import type { Place } from '../routes.ts';
import type { Target } from '../target.ts';

/** Directories of the project that a build or an install makes again. */
export const BUILD_OUTPUT: readonly Place[] = listOf('build dist out target coverage node_modules .next .cache');

/** Where build tools keep their own clones of dependencies, which they reset and delete as they please. */
const CLONE_STORES: readonly Place[] = [
  ...BUILD_OUTPUT,
  ...listOf(`
    **/_deps **/node_modules **/.terraform .build _build .venv venv vendor/bundle
    ~/.cache ~/.npm ~/.cargo/git ~/.bundle ~/.gem ~/.pub-cache ~/go/pkg/mod
  `),
];

/** A project that itself lies in such a place stays protected. */
export function isInCloneStore(target: Target, invocation: Invocation, scene: Scene): boolean {
  const { real } = target.evident;
  if (real.within(CLONE_STORES) !== 'yes') return false;
  if (scene.project === '.') return true;
  const project = targetAt(scene.project, invocation, scene);
  return CLONE_STORES.every((store) => real.within(store) !== 'yes' || project.within(store) === 'no');
}
