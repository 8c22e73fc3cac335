import type { FileSystem } from '../../file-system.ts';
import { directoryName, normalizePath, resolvePath } from '../../paths.ts';

export interface Repository {
  readonly gitDirectory: string;
  /** Holds the configuration, hooks and refs, which linked work trees share. */
  readonly commonDirectory: string;
  /** The root of the work tree. A bare repository has none. */
  readonly top: string | undefined;
}

/** The repository that git finds from a directory. */
export function discoverRepository(fs: FileSystem, start: string): Repository | undefined {
  for (let directory = fs.realPath(start) ?? normalizePath(start); ; directory = directoryName(directory)) {
    const repository = repositoryIn(fs, directory);
    if (repository || directory === '/') return repository;
  }
}

/** The repository whose work tree or bare directory this is. The path is normalized. */
export function repositoryIn(fs: FileSystem, directory: string): Repository | undefined {
  const prefix = directory === '/' ? '/' : `${directory}/`;
  const repository = openRepository(fs, `${prefix}.git`, directory);
  if (repository) return repository;
  const isBare = fs.stat(`${prefix}HEAD`) && fs.stat(`${prefix}objects`);
  return isBare ? openRepository(fs, directory, undefined) : undefined;
}

/** `path` is a git directory, or a file that points to one. */
export function openRepository(fs: FileSystem, path: string, top: string | undefined): Repository | undefined {
  const kind = fs.stat(path)?.kind;
  if (kind === undefined) return undefined;
  const gitDirectory = kind === 'directory' ? path : targetOfGitFile(fs, path);
  if (gitDirectory === undefined) return undefined;
  const common = fs.readFile(`${gitDirectory}/commondir`)?.trimEnd();
  return { gitDirectory, commonDirectory: common ? resolvePath(gitDirectory, common) : gitDirectory, top };
}

function targetOfGitFile(fs: FileSystem, path: string): string | undefined {
  const target = /^gitdir: (.+)/.exec(fs.readFile(path) ?? '')?.[1];
  return target && resolvePath(directoryName(path), target);
}

/** True when a branch, remote branch or tag of this name exists. */
export function hasRef(fs: FileSystem, { commonDirectory }: Repository, name: string): boolean {
  const refs = [`refs/heads/${name}`, `refs/tags/${name}`, `refs/remotes/${name}`];
  if (refs.some((ref) => fs.stat(`${commonDirectory}/${ref}`)?.kind === 'file')) return true;
  const packed = fs.readFile(`${commonDirectory}/packed-refs`) ?? '';
  return refs.some((ref) => packed.includes(` ${ref}\n`));
}
