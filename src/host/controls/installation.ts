import { basename, dirname, join } from 'node:path';

/** What this guard runs: its launcher, bundle, code caches and libraries. The sources of a checkout are not among them. */
export function installationPaths(): string[] {
  const root = dirname(dirname(import.meta.dirname));
  const parent = dirname(root);
  if (basename(parent) !== 'node_modules') return [join(root, 'dist'), join(root, 'node_modules')];
  // npm may put koffi's binary beside the package.
  return [root, join(parent, '@koromix')];
}
