import type { FileTouch, Invocation } from '../../analysis/types.ts';
import { settingOf } from '../../policy/scene.ts';
import type { FileSystem } from '../../programs/file-system.ts';
import { baseName, directoryName, isWithin, normalizePath, resolvePath, resolveWord } from '../../programs/paths.ts';
import { isKnown, leadingText, showWord } from '../../programs/word.ts';
import { type Exclusions, nearestExisting, realPlace } from './trees.ts';

/** A place to make writable. Landlock names only what exists, so a missing one is made beforehand as `make` says. */
export interface Opening {
  readonly path: string;
  readonly make?: 'file' | 'directory';
}

const FILLS_IN_PLACE = ['cp', 'touch', 'tee', 'curl', 'wget', 'dd', 'sort', 'tar'];

/** Finds the narrowest places that let the predicted writes happen. */
export class PredictedWrites {
  constructor(
    private readonly invocations: readonly Invocation[],
    /** Trees that are writable anyway. */
    private readonly granted: readonly string[],
    private readonly sealed: Exclusions,
    private readonly home: string,
    private readonly fs: FileSystem,
  ) {}

  openings(): Opening[] {
    return this.invocations.flatMap((invocation) => [
      ...[...invocation.files, ...gitDirectoriesOf(invocation)].flatMap(
        (touch) => this.#openingFor(touch, invocation) ?? [],
      ),
      ...this.#workTreeOf(invocation).map((path) => ({ path })),
    ]);
  }

  #openingFor(touch: FileTouch, invocation: Invocation): Opening | undefined {
    const { access, resolved } = touch;
    const lead = leadingText(resolved);
    if (access === 'read' || access === 'list' || access === 'permissions' || !lead.startsWith('/')) return undefined;
    // A tree that some code deletes out of the reader's sight is what the sandbox is there to save.
    const isInCode = invocation.origin !== undefined || invocation.scope === 'inline' || invocation.scope === 'open';
    if (access === 'delete' && touch.recursive && isInCode) return undefined;
    if (!isKnown(resolved)) {
      const directory = realPlace(normalizePath(lead.slice(0, lead.lastIndexOf('/') + 1)), this.fs);
      // `~/$name` predicts nothing worth the whole home.
      return isWithin(this.home, directory) ? undefined : this.#parentOf(`${directory}/*`);
    }
    if (/^\/(proc|dev\/(fd|std|tcp|udp))/.test(resolved)) return undefined;
    const replacesEntry = access === 'delete' || touch.linkTo !== undefined;
    const path = replacesEntry
      ? resolvePath(realPlace(directoryName(resolved), this.fs), baseName(resolved))
      : realPlace(resolved, this.fs);
    if (this.sealed.covers(path) || this.#isGranted(path)) return undefined;
    const kind = this.fs.stat(path)?.kind;
    const isInPlace = touch.redirect || (access === 'write' && FILLS_IN_PLACE.includes(invocation.program));
    if (kind && !replacesEntry && (kind !== 'file' || isInPlace)) return { path };
    if (kind) return this.#parentOf(path) ?? { path };
    if (access === 'delete') return this.#parentOf(path);
    const placeholder = this.#placeholder(path, touch, invocation, isInPlace && !touch.recursive);
    const isUnnoticed = touch.redirect || placeholder?.make === 'directory';
    return (isUnnoticed ? placeholder : undefined) ?? this.#parentOf(path) ?? placeholder;
  }

  #isGranted(path: string): boolean {
    return this.granted.some((tree) => isWithin(path, tree)) && this.#parentOf(path) !== undefined;
  }

  /** Making, replacing or deleting an entry is a right of the directory, and holds for all that is in it. */
  #parentOf(path: string): Opening | undefined {
    const parent = nearestExisting(directoryName(path), this.fs);
    return this.sealed.splits(parent) ? undefined : { path: parent };
  }

  /** Only where the program will do the same to an empty file or directory as to a missing one. */
  #placeholder(
    path: string,
    { access }: FileTouch,
    invocation: Invocation,
    isInPlace: boolean | undefined,
  ): Opening | undefined {
    const { id, program, subcommands, options } = invocation;
    const has = (name: string): boolean => options.some((option) => option.name === name);
    const mentions = ({ argv }: Invocation): boolean => argv.some((word) => showWord(word).endsWith(baseName(path)));
    const isLookedAt = this.invocations.some(
      (earlier) => earlier.id < id && earlier.kind === 'builtin' && earlier.program !== 'echo' && mentions(earlier),
    );
    if (isLookedAt || has('--no-clobber') || has('--update') || this.sealed.splits(path)) return undefined;
    const fillsDirectory =
      access === 'mkdir'
        ? has('--parents') && invocation.reach === 'always'
        : program === 'git' && /^(clone|init|worktree)$/.test(subcommands[0] ?? '');
    if (fillsDirectory) return { path, make: 'directory' };
    return isInPlace && this.fs.stat(directoryName(path)) ? { path, make: 'file' } : undefined;
  }

  /** The repository or package that it changes, which `-C` or a `cd` may have made another than the project. */
  #workTreeOf({ effects, cwd }: Invocation): string[] {
    if (!isKnown(cwd) || !(effects.includes('git:write') || effects.includes('package:install'))) return [];
    const { project } = settingOf({ cwd, fs: this.fs });
    return isWithin(this.home, project) ? [] : withGitDirectories(project, this.fs);
  }
}

/** The repository or work tree that git is to make or remove. */
function gitDirectoriesOf({ program, subcommands, operands: [path], cwd }: Invocation): FileTouch[] {
  const action = subcommands.join(' ');
  if (program !== 'git' || path === undefined || !/^(init|worktree (add|remove))$/.test(action)) return [];
  return [{ access: action === 'worktree remove' ? 'delete' : 'write', path, resolved: resolveWord(cwd, path) }];
}

/** A linked work tree or a submodule keeps its repository elsewhere. */
export function withGitDirectories(project: string, fs: FileSystem): string[] {
  const pointer = /^gitdir: (.+)/.exec(fs.readFile(`${project}/.git`) ?? '')?.[1];
  const own = pointer === undefined ? undefined : resolvePath(project, pointer.trim());
  const common = own && resolvePath(own, fs.readFile(`${own}/commondir`)?.trim() ?? '.');
  // The pointer is the project's to write, so it must lead to a repository.
  const isRepository = common && fs.stat(`${common}/HEAD`) && fs.stat(`${common}/objects`);
  return [project, ...(isRepository ? [common] : [])].flatMap((path) => fs.realPath(path) ?? []);
}
