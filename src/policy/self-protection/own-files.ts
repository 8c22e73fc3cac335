import { ownDirectory } from '../../programs/own-directories.ts';
import { directoriesFrom, normalizePath, resolvePath } from '../../programs/paths.ts';
import { Recent } from '../../programs/recent.ts';
import type { Scene } from '../guards/guard.ts';
import type { Host } from '../host.ts';
import { NAP_FILE, PASSES_FILE } from './ids.ts';
import { activeWiring } from './wiring.ts';

/** A file or directory that no command may change, with all that is below it. */
export interface OwnFile {
  readonly path: string;
  readonly kind: 'configuration' | 'state' | 'program' | 'wiring' | 'consent';
  /** The project that it belongs to and goes with, when that is deleted whole. */
  readonly project?: string;
}

export const PROJECT_FILES = ['project.toml', 'project.json', 'lock.json'];

const laidOut = new WeakMap<Scene['start'], readonly OwnFile[]>();
const usersFiles = new Recent<readonly OwnFile[]>(64);

/** Looked up once for a decision or a run, and only when some invocation changes a file. */
export function ownFilesOf(scene: Scene, host: Host | undefined): readonly OwnFile[] {
  const files = laidOut.get(scene.start) ?? withRealPaths(layOut(scene, host), scene);
  laidOut.set(scene.start, files);
  return files;
}

function layOut(scene: Scene, host: Host | undefined): OwnFile[] {
  const { home, start, fs } = scene;
  // Nearly all that follows is missing, which a view that has seen the directory above tells without a system call.
  for (const directory of [home, scene.project]) fs?.stat(directory);
  const { XDG_STATE_HOME: stateBase, XDG_CONFIG_HOME: configBase } = start.env;
  const files = [
    ...usersFiles.get(JSON.stringify([home, stateBase, configBase]), () => layOutUser(home, stateBase, configBase)),
  ];
  for (const project of directoriesFrom(start.cwd)) {
    const directory = resolvePath(project, '.guard');
    if (project !== scene.project && !fs?.stat(directory)) continue;
    for (const name of PROJECT_FILES) files.push({ path: `${directory}/${name}`, kind: 'configuration', project });
  }
  return files.concat(ofKind('program', host?.ownPaths ?? []), activeWiring(scene, host));
}

function layOutUser(home: string, stateBase: string | undefined, configBase: string | undefined): OwnFile[] {
  // A shell that lacks the variables will use the directories under the home.
  const directories = (kind: 'config' | 'state', base: string | undefined): string[] => [
    ...new Set([ownDirectory(kind, home, base), ownDirectory(kind, home, undefined)]),
  ];
  const state = directories('state', stateBase);
  const configuration = directories('config', configBase);
  const within = (parents: readonly string[], names: readonly string[]): string[] =>
    parents.flatMap((parent) => names.map((name) => resolvePath(parent, name)));
  return [
    ...ofKind('state', state),
    ...ofKind('consent', within(state, [NAP_FILE, PASSES_FILE])),
    // The files are named too, since they are often links into a repository of dotfiles.
    ...ofKind('configuration', [...configuration, ...within(configuration, ['config.toml', 'config.json'])]),
  ];
}

function ofKind(kind: OwnFile['kind'], paths: readonly string[]): OwnFile[] {
  return paths.map((path) => ({ path: normalizePath(path), kind }));
}

function withRealPaths(named: readonly OwnFile[], { fs }: Scene): OwnFile[] {
  const files: OwnFile[] = [];
  for (const file of named) {
    files.push(file);
    const path = fs?.realPath(file.path) ?? file.path;
    if (path !== file.path) files.push({ ...file, path });
  }
  return files;
}
