import type { Analysis, AnalyzeOptions, FileTouch } from '../analysis/types.ts';
import type { FileSystem } from '../programs/file-system.ts';
import { directoryName, normalizePath, resolvePath, resolveWord } from '../programs/paths.ts';
import { isKnown } from '../programs/word.ts';
import type { Circumstances, Scene, Setting } from './guards/guard.ts';
import { LocalMachine, type Machine } from './guards/machine.ts';
import type { Target } from './guards/target.ts';

export type { Setting };

const TEMP_DIRECTORIES = ['/tmp', '/var/tmp', '/dev/shm'];

/** The scene of a command that has not started. */
export function sceneOf(analysis: Analysis, options: AnalyzeOptions): Scene {
  const site = new Site(options);
  return new SceneAtSite(site, new LocalMachine(site), analysis, options.fs, {
    newRepositories: newRepositoriesOf(analysis, options.fs),
  });
}

/** Makes the scenes of one run. Its home and project stay where they were at the start, whatever is renamed later. */
export function scenesOfRun(
  options: AnalyzeOptions,
  predicted: Analysis | undefined,
): (analysis: Analysis, fs: FileSystem | undefined, circumstances: Circumstances) => Scene {
  const setting = settingOf(options);
  const { home, project, temp } = new LocalMachine(setting);
  const machine = { home, project, temp };
  const newRepositories = predicted && newRepositoriesOf(predicted, options.fs);
  return (analysis, fs, { atExec, isStartUp, isPackage }) =>
    new SceneAtSite(setting, machine, analysis, fs, { newRepositories, atExec, isStartUp, isPackage });
}

/** The same scene, for what is in a shell's start-up files. */
export function inStartUp(scene: Scene): Scene {
  const { machine, analysis, fs, newRepositories } = scene;
  return new SceneAtSite(scene, machine, analysis, fs, { newRepositories, isStartUp: true });
}

export function settingOf(options: AnalyzeOptions): Setting {
  const { start, home, project, tempDirectories, fs } = new Site(options);
  return { start, home, project, tempDirectories, fs };
}

/** A setting that looks for its project only when asked, since most decisions do not depend on it. */
class Site implements Setting {
  readonly start: Setting['start'];
  readonly home: string;
  readonly tempDirectories: readonly string[];
  readonly fs: FileSystem | undefined;
  #project: string | undefined;

  constructor({ cwd, env, fs }: AnalyzeOptions) {
    const temp = env?.TMPDIR?.startsWith('/') ? normalizePath(env.TMPDIR) : '/';
    this.start = { cwd: normalizePath(cwd ?? '.'), env: env ?? {} };
    this.home = env?.HOME ? normalizePath(env.HOME) : '~';
    this.tempDirectories = temp === '/' ? TEMP_DIRECTORIES : [...TEMP_DIRECTORIES, temp];
    this.fs = fs;
  }

  get project(): string {
    this.#project ??= projectRoot(this.start.cwd, this.fs);
    return this.#project;
  }
}

class SceneAtSite implements Scene {
  readonly start: Setting['start'];
  readonly home: string;
  readonly tempDirectories: readonly string[];
  readonly newRepositories: readonly string[] | undefined;
  readonly atExec: boolean;
  readonly isStartUp: boolean;
  readonly isPackage: boolean;
  readonly targets = new Map<FileTouch, Target>();

  constructor(
    private readonly setting: Setting,
    readonly machine: Machine,
    readonly analysis: Analysis,
    readonly fs: FileSystem | undefined,
    { newRepositories, atExec = false, isStartUp = false, isPackage = false }: Circumstances,
  ) {
    this.start = setting.start;
    this.home = setting.home;
    this.tempDirectories = setting.tempDirectories;
    this.newRepositories = newRepositories;
    this.atExec = atExec;
    this.isStartUp = isStartUp;
    this.isPackage = isPackage;
  }

  get project(): string {
    return this.setting.project;
  }
}

/** To be asked before the command runs. */
function newRepositoriesOf({ invocations }: Analysis, fs: FileSystem | undefined): string[] {
  const directories: string[] = [];
  for (const { program, subcommands, options, operands, cwd, env, reach, inert, remote } of invocations) {
    if (program !== 'git' || subcommands[0] !== 'init' || reach !== 'always' || inert || remote) continue;
    const directory = resolveWord(cwd, operands[0] ?? '.');
    const isElsewhere = 'GIT_DIR' in env || options.some(({ name }) => name.endsWith('git-dir') || name === '--bare');
    if (fs && isKnown(directory) && !isElsewhere && !fs.stat(`${directory}/.git`)) directories.push(directory);
  }
  return directories;
}

/** The git work tree that holds the directory, or else the directory itself. */
function projectRoot(cwd: string, fs: FileSystem | undefined): string {
  for (let directory = cwd; fs && directory !== directoryName(directory); directory = directoryName(directory)) {
    if (fs.stat(resolvePath(directory, '.git'))) return directory;
  }
  return cwd;
}
