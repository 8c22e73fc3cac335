import type { Environment } from '../../analysis/types.ts';
import type { FileSystem } from '../../programs/file-system.ts';
import { ownDirectory } from '../../programs/own-directories.ts';
import { isWithin, resolvePath } from '../../programs/paths.ts';
import { RUNTIMES, type RuntimeFacts, type RuntimeName, userDirectory, wiringPaths } from '../../programs/runtimes.ts';
import { placesOnWayTo, realPlace } from './trees.ts';

export interface Site {
  readonly home: string;
  readonly project: string;
  readonly env: Environment;
  readonly fs: FileSystem;
  /** guard's installation, and whatever else it runs or obeys. */
  readonly ownPaths: readonly string[];
}

const NAMES = Object.keys(RUNTIMES) as RuntimeName[];
const [SOME_HOME, SOME_PROJECT] = ['/\0home', '/\0project'];

/** Every runtime's wiring while no variable moves it, as what follows a home or a project, or else absolute. */
let usualWiring: Readonly<Record<'home' | 'project' | 'system', readonly string[]>> | undefined;

/**
 * The real places that are never writable. To seal a place closes each directory above it to new entries, which no
 * build survives in its project. So there only the files that hold guard's own hook are sealed.
 */
export function sealedPlaces({ home, project, env, fs, ownPaths }: Site): string[] {
  // A later shell that lacks the variables will use the directories under the home.
  const state = new Set([
    ...[env.XDG_STATE_HOME, undefined].map((base) => ownDirectory('state', home, base)),
    ...[env.XDG_CONFIG_HOME, undefined].map((base) => ownDirectory('config', home, base)),
  ]);
  // These are often links into a repository of dotfiles.
  const configuration = ownDirectory('config', home, env.XDG_CONFIG_HOME);
  const files = ['toml', 'json'].map((format) => `${configuration}/config.${format}`).filter((path) => fs.stat(path));
  const installation = ownPaths.filter((path) => !isWithin(path, project) || isWithin(home, project));
  const places = [...state, ...files, ...installation].flatMap((path) => placesOnWayTo(path, fs));
  usualWiring ??= layOutWiring();
  const [atHome, inProject] = [new Set(fs.readDirectory(home)), new Set(fs.readDirectory(project))];
  const realHome = realPlace(home, fs);
  const present = usualWiring.system.filter((path) => fs.stat(path));
  for (const rest of usualWiring.home) {
    // Most runtimes are not installed, and the listing spares a look for each.
    if (atHome.size === 0 || atHome.has(firstName(rest))) present.push(resolvePath(home, `.${rest}`));
    else places.push(realHome === '/' ? rest : realHome + rest);
  }
  for (const rest of usualWiring.project) {
    if (inProject.has(firstName(rest)) && holdsHook(project + rest, fs)) present.push(project + rest);
  }
  for (const name of NAMES) {
    const { movedBy }: RuntimeFacts = RUNTIMES[name];
    if (!movedBy || !env[movedBy[0]]) continue;
    const directory = userDirectory(name, home, env);
    present.push(...wiringPaths(name, home, env, SOME_PROJECT).filter((path) => isWithin(path, directory)));
  }
  return [...places, ...present.flatMap((path) => placesOnWayTo(path, fs))];
}

function layOutWiring(): NonNullable<typeof usualWiring> {
  const paths = NAMES.flatMap((name) => wiringPaths(name, SOME_HOME, {}, SOME_PROJECT));
  const below = (start: string): string[] =>
    paths.filter((path) => isWithin(path, start)).map((path) => path.slice(start.length));
  return { home: below(SOME_HOME), project: below(SOME_PROJECT), system: paths.filter((path) => !path.includes('\0')) };
}

function firstName(path: string): string {
  const end = path.indexOf('/', 1);
  return path.slice(1, end < 0 ? undefined : end);
}

function holdsHook(path: string, fs: FileSystem): boolean {
  const files = fs.readDirectory(path)?.map((name) => `${path}/${name}`) ?? [path];
  return files.some((file) => /\bguard\b.{0,500}?\bhook\W+[\w-]+\W+run\b/s.test(fs.readFile(file) ?? ''));
}
