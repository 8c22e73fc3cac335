import type { FileSystem } from '../../programs/file-system.ts';
import { isWithin } from '../../programs/paths.ts';
import { Recent } from '../../programs/recent.ts';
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

/** Where one runtime's hooks may be. */
interface Wiring {
  readonly paths: readonly string[];
  /** The entries of the home or the project that those lie in. Most are missing, and one look rules out all below. */
  readonly entrances: readonly string[];
}

const MOVING_VARIABLES = Object.values<RuntimeFacts>(RUNTIMES).flatMap(({ movedBy }) => movedBy?.[0] ?? []);

/** Paths only, by all that they are made from. What is at them is looked up afresh. */
const layouts = new Recent<Readonly<Record<RuntimeName, Wiring>>>(64);

/** Any of a runtime's settings could switch its hooks off, so all count once one of them holds guard's. */
export function activeWiring(scene: Scene, host: Host | undefined): OwnFile[] {
  const { home, project, fs } = scene;
  const holdsHome = isWithin(home, project);
  const layout = layoutOf(scene);
  return RUNTIME_NAMES.filter((name) => name === host?.runtime || hasHook(name, layout[name], fs))
    .flatMap((name) => layout[name].paths)
    .map((path) => ({ path, kind: 'wiring', project: !holdsHome && isWithin(path, project) ? project : undefined }));
}

export function isWired(name: RuntimeName, scene: Scene, host: Host | undefined): boolean {
  return name === host?.runtime || hasHook(name, layoutOf(scene)[name], scene.fs);
}

/** Whether guard's hook is in one of the settings that the runtime knows by these names. */
export function isWiredThrough(name: RuntimeName, sources: readonly string[], scene: Scene): boolean {
  const { sources: known }: RuntimeFacts = RUNTIMES[name];
  const { home, project, start, fs } = scene;
  return wiringPaths(name, home, start.env, project).some(
    (path, index) =>
      sources.some((source) => source === known?.names[index]) && fs !== undefined && holdsHook(path, name, fs),
  );
}

function layoutOf({ home, project, start: { cwd, env } }: Scene): Readonly<Record<RuntimeName, Wiring>> {
  const entranceOf = (path: string): string => {
    const base = [cwd, project, home].find((directory) => isWithin(path, directory));
    const end = base === undefined ? -1 : path.indexOf('/', base.length + 1);
    return end < 0 ? path : path.slice(0, end);
  };
  const wiringOf = (name: RuntimeName): Wiring => {
    const paths = [...new Set([...wiringPaths(name, home, env, project), ...wiringPaths(name, home, env, cwd)])];
    return { paths, entrances: [...new Set(paths.map(entranceOf))].filter((path) => path.startsWith('/')) };
  };
  return layouts.get(
    JSON.stringify([home, project, cwd, MOVING_VARIABLES.map((name) => env[name])]),
    () => Object.fromEntries(RUNTIME_NAMES.map((name) => [name, wiringOf(name)])) as Record<RuntimeName, Wiring>,
  );
}

function hasHook(name: RuntimeName, { paths, entrances }: Wiring, fs: FileSystem | undefined): boolean {
  if (!fs || !entrances.some((path) => fs.stat(path))) return false;
  return paths.some((path) => holdsHook(path, name, fs));
}

function holdsHook(path: string, name: RuntimeName, fs: FileSystem, depth = 0): boolean {
  const kind = path.startsWith('/') ? fs.stat(path)?.kind : undefined;
  if (kind === 'file') return signatureOf(name).test(fs.readFile(path) ?? '');
  const entries = kind === 'directory' && depth < MAX_DEPTH ? fs.readDirectory(path) : undefined;
  return (entries ?? []).slice(0, MAX_ENTRIES).some((entry) => holdsHook(`${path}/${entry}`, name, fs, depth + 1));
}
