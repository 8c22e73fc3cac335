import type { FileSystem } from '../../programs/file-system.ts';
import { isWithin, normalizePath } from '../../programs/paths.ts';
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

/** The names in a project, and in a home, that each runtime's files lie below, and those files that lie in neither. */
const ENTRANCES = Object.fromEntries(RUNTIME_NAMES.map((name) => [name, entrancesOf(RUNTIMES[name])])) as Readonly<
  Record<RuntimeName, Entrances>
>;

interface Entrances {
  readonly inProject: readonly string[];
  readonly inHome: readonly string[];
  readonly elsewhere: readonly string[];
}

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
  if (name === host?.runtime) return true;
  return (
    fs !== undefined && mayBeThere(name, scene, fs) && pathsOf(name, scene).some((path) => holdsHook(path, name, fs))
  );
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

function pathsOf(name: RuntimeName, { home, project, start: { cwd, env } }: Scene): string[] {
  const paths = wiringPaths(name, home, env, project);
  return cwd === project ? paths : [...new Set([...paths, ...wiringPaths(name, home, env, cwd)])];
}

/** Most runtimes are not installed, and one look rules out all that would be below. */
function mayBeThere(name: RuntimeName, { home, project, start: { cwd, env } }: Scene, fs: FileSystem): boolean {
  const { inProject, inHome, elsewhere } = ENTRANCES[name];
  const { movedBy }: RuntimeFacts = RUNTIMES[name];
  const hasOne = (directory: string, names: readonly string[]): boolean =>
    names.some((entry) => fs.stat(directory === '/' ? entry : directory + entry));
  if (movedBy && env[movedBy[0]]) return true;
  return hasOne(home, inHome) || hasOne(project, inProject) || hasOne(cwd, inProject) || hasOne('/', elsewhere);
}

function entrancesOf({ directory, userFiles, projectFiles }: RuntimeFacts): Entrances {
  const firstNames = (paths: readonly string[]): string[] => [
    ...new Set(paths.map((path) => `/${path.split('/')[0]}`)),
  ];
  const inHome = userFiles.flatMap((file) =>
    file[0] === '/' ? [] : file.startsWith('~/') ? file.slice(2) : normalizePath(`${directory}/${file}`),
  );
  return {
    inProject: firstNames(projectFiles),
    inHome: firstNames(inHome),
    elsewhere: userFiles.filter((file) => file[0] === '/'),
  };
}

function holdsHook(path: string, name: RuntimeName, fs: FileSystem, depth = 0): boolean {
  const kind = path.startsWith('/') ? fs.stat(path)?.kind : undefined;
  if (kind === 'file') return signatureOf(name).test(fs.readFile(path) ?? '');
  const entries = kind === 'directory' && depth < MAX_DEPTH ? fs.readDirectory(path) : undefined;
  return (entries ?? []).slice(0, MAX_ENTRIES).some((entry) => holdsHook(`${path}/${entry}`, name, fs, depth + 1));
}
