import type { Analysis, AnalyzeOptions } from '../analysis/types.ts';
import type { FileSystem } from '../programs/file-system.ts';
import { directoryName, normalizePath, resolvePath, resolveWord } from '../programs/paths.ts';
import { isKnown } from '../programs/word.ts';
import type { Scene } from './guards/guard.ts';

export type Setting = Omit<Scene, 'analysis'>;

const TEMP_DIRECTORIES = ['/tmp', '/var/tmp', '/dev/shm'];

export function sceneOf(analysis: Analysis, options: AnalyzeOptions): Scene {
  return Object.assign(settingOf(options), { newRepositories: newRepositoriesOf(analysis, options.fs), analysis });
}

/** To be asked before the command runs. */
export function newRepositoriesOf({ invocations }: Analysis, fs: FileSystem | undefined): string[] {
  return invocations.flatMap(({ program, subcommands, options, operands, cwd, env, reach, inert, remote }) => {
    if (program !== 'git' || subcommands[0] !== 'init' || reach !== 'always' || inert || remote) return [];
    const directory = resolveWord(cwd, operands[0] ?? '.');
    const isElsewhere = 'GIT_DIR' in env || options.some(({ name }) => name.endsWith('git-dir') || name === '--bare');
    return fs && isKnown(directory) && !isElsewhere && !fs.stat(`${directory}/.git`) ? [directory] : [];
  });
}

/** The part of a scene that stays the same for a whole run. */
export function settingOf({ cwd, env, fs }: AnalyzeOptions): Setting {
  const temp = env?.TMPDIR?.startsWith('/') ? normalizePath(env.TMPDIR) : '/';
  return {
    start: { cwd: normalizePath(cwd ?? '.'), env: env ?? {} },
    home: env?.HOME ? normalizePath(env.HOME) : '~',
    project: cwd === undefined ? '.' : projectRoot(normalizePath(cwd), fs),
    tempDirectories: temp === '/' ? [...TEMP_DIRECTORIES] : [...TEMP_DIRECTORIES, temp],
    fs,
  };
}

/** The git work tree that holds the directory, or else the directory itself. */
function projectRoot(cwd: string, fs: FileSystem | undefined): string {
  for (let directory = cwd; fs && directory !== directoryName(directory); directory = directoryName(directory)) {
    if (fs.stat(resolvePath(directory, '.git'))) return directory;
  }
  return cwd;
}
