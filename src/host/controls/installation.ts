import { basename, dirname, join } from 'node:path';
import manifest from '../../../package.json' with { type: 'json' };

let paths: readonly string[] | undefined;

/** What this guard runs: its launchers, bundle, caches and libraries. The sources of a checkout are not among them. */
export function installationPaths(): readonly string[] {
  paths ??= listPaths();
  return paths;
}

function listPaths(): string[] {
  const root = packageRoot();
  const parent = dirname(root);
  // npm may put koffi's binary beside the package.
  if (basename(parent) === 'node_modules') return [root, join(parent, '@koromix')];
  const libraries = new Set(['@koromix', ...Object.keys(manifest.dependencies).map((name) => name.split('/')[0])]);
  return [`${root}/dist`, ...Array.from(libraries, (name) => `${root}/node_modules/${name}`)];
}

/** The running guard's launchers are installed programs, wherever it has been put. */
export function isOwnLauncher(realPath: string): boolean {
  return realPath.startsWith(`${packageRoot()}/dist/bin/`);
}

function packageRoot(): string {
  return dirname(dirname(import.meta.dirname));
}
