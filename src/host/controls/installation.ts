import { basename, dirname, join } from 'node:path';
import manifest from '../../../package.json' with { type: 'json' };

/** What this guard runs: its launchers, bundle, caches and libraries. The sources of a checkout are not among them. */
export function installationPaths(): string[] {
  const root = dirname(dirname(import.meta.dirname));
  const parent = dirname(root);
  // npm may put koffi's binary beside the package.
  if (basename(parent) === 'node_modules') return [root, join(parent, '@koromix')];
  const libraries = new Set(['@koromix', ...Object.keys(manifest.dependencies).map((name) => name.split('/')[0])]);
  return [`${root}/dist`, ...Array.from(libraries, (name) => `${root}/node_modules/${name}`)];
}
