import type { Invocation } from '../../../analysis/types.ts';
import type { Scene } from '../guard.ts';
import { listOf } from '../names.ts';
import { type Place, type Target, targetAt } from '../places.ts';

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
  const stores = CLONE_STORES.filter((store) => target.evident.real.within(store) === 'yes');
  return (
    stores.length > 0 &&
    (scene.project === '.' || targetAt(scene.project, invocation, scene).within(...stores) === 'no')
  );
}
