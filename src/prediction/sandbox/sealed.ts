import type { Environment } from '../../analysis/types.ts';
import type { FileSystem } from '../../programs/file-system.ts';
import { ownDirectory } from '../../programs/own-directories.ts';
import { isWithin } from '../../programs/paths.ts';
import { Recent } from '../../programs/recent.ts';
import { RUNTIMES, type RuntimeName, wiringPaths } from '../../programs/runtimes.ts';
import { placesOnWayTo } from './trees.ts';

export interface Site {
  readonly home: string;
  readonly project: string;
  readonly env: Environment;
  readonly fs: FileSystem;
  /** guard's installation, and whatever else it runs or obeys. */
  readonly ownPaths: readonly string[];
}

const NAMES = Object.keys(RUNTIMES) as RuntimeName[];
const wirings = new Recent<readonly { readonly path: string; readonly isProjects: boolean }[]>(8);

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
  const [atHome, inProject] = [new Presence(home, fs), new Presence(project, fs)];
  for (const { path, isProjects } of wiringOf(home, project, env)) {
    const missing = (isProjects ? inProject : atHome).missingWayTo(path);
    if (isProjects ? missing || !holdsHook(path, fs) : path.startsWith('/etc/') && !fs.stat(path)) continue;
    places.push(...(missing ? [missing] : placesOnWayTo(path, fs)));
  }
  return places;
}

function wiringOf(home: string, project: string, env: Environment): ReturnType<typeof wirings.get> {
  const moves = Object.values(RUNTIMES).map((facts) => ('movedBy' in facts ? env[facts.movedBy[0]] : ''));
  return wirings.get([home, project, ...moves].join('\0'), () =>
    NAMES.flatMap((name) => {
      const usersCount = RUNTIMES[name].userFiles.length;
      return wiringPaths(name, home, env, project).map((path, index) => ({ path, isProjects: index >= usersCount }));
    }),
  );
}

function holdsHook(path: string, fs: FileSystem): boolean {
  const files = fs.readDirectory(path)?.map((name) => `${path}/${name}`) ?? [path];
  return files.some((file) => /\bguard\b.{0,500}?\bhook\W+[\w-]+\W+run\b/s.test(fs.readFile(file) ?? ''));
}

/** Tells from one listing that most runtimes' directories are not there. */
class Presence {
  readonly #names: ReadonlySet<string> | undefined;
  readonly #real: string | undefined;

  constructor(
    private readonly directory: string,
    fs: FileSystem,
  ) {
    const names = fs.readDirectory(directory);
    this.#names = names && new Set(names);
    this.#real = fs.realPath(directory);
  }

  /** The real place of the path, if the first step down to it is missing. */
  missingWayTo(path: string): string | undefined {
    if (!this.#names || !path.startsWith(`${this.directory}/`)) return undefined;
    const rest = path.slice(this.directory.length);
    return this.#names.has(rest.split('/', 2)[1] as string) ? undefined : this.#real + rest;
  }
}
