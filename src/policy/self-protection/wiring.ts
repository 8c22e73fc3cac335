import type { FileSystem } from '../../programs/file-system.ts';
import { isWithin } from '../../programs/paths.ts';
import {
  RUNTIME_NAMES,
  RUNTIMES,
  type RuntimeFacts,
  type RuntimeName,
  signatureOf,
  wiringPaths,
} from '../../programs/runtimes.ts';
import type { Scene } from '../guards/guard.ts';
import type { Host } from '../host.ts';
import type { OwnFile } from './own-files.ts';

/** A plugin may have a directory of its own among the plugins. */
const MAX_DEPTH = 2;
const MAX_ENTRIES = 200;

/** Any of a runtime's settings could switch its hooks off, so all count once one of them holds guard's. */
export function activeWiring(scene: Scene, host: Host | undefined): OwnFile[] {
  const { home, project } = scene;
  const holdsHome = isWithin(home, project);
  return RUNTIME_NAMES.filter((name) => isWired(name, scene, host))
    .flatMap((name) => pathsOf(name, scene))
    .map((path) => ({ path, kind: 'wiring', project: !holdsHome && isWithin(path, project) ? project : undefined }));
}

export function isWired(name: RuntimeName, scene: Scene, host: Host | undefined): boolean {
  const { fs } = scene;
  return name === host?.runtime || (fs !== undefined && pathsOf(name, scene).some((path) => holdsHook(path, name, fs)));
}

/** Whether guard's hook is in one of the settings that the runtime knows by these names. */
export function isWiredThrough(name: RuntimeName, sources: readonly string[], scene: Scene): boolean {
  const { sources: known }: RuntimeFacts = RUNTIMES[name];
  const { fs } = scene;
  return pathsOf(name, scene).some(
    (path, index) =>
      sources.some((source) => source === known?.names[index]) && fs !== undefined && holdsHook(path, name, fs),
  );
}

function pathsOf(name: RuntimeName, { home, project, start: { cwd, env } }: Scene): string[] {
  const paths = wiringPaths(name, home, env, project);
  return cwd === project ? paths : [...new Set([...paths, ...wiringPaths(name, home, env, cwd)])];
}

function holdsHook(path: string, name: RuntimeName, fs: FileSystem, depth = 0): boolean {
  const kind = path.startsWith('/') ? fs.stat(path)?.kind : undefined;
  if (kind === 'file') return signatureOf(name).test(fs.readFile(path) ?? '');
  const entries = kind === 'directory' && depth < MAX_DEPTH ? fs.readDirectory(path) : undefined;
  return (entries ?? []).slice(0, MAX_ENTRIES).some((entry) => holdsHook(`${path}/${entry}`, name, fs, depth + 1));
}
