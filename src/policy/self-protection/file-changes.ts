import type { FileTouch, Invocation } from '../../analysis/types.ts';
import { baseName, directoryName, isWithin, resolveWord } from '../../programs/paths.ts';
import { isKnown, trailingText } from '../../programs/word.ts';
import type { Match, Scene } from '../guards/guard.ts';
import { both, either, not, when } from '../guards/match.ts';
import { oncePer } from '../guards/once-per.ts';
import { targetAt, targetOf } from '../guards/places.ts';
import { type Place, placeOf } from '../guards/routes.ts';
import type { Target } from '../guards/target.ts';
import type { Host } from '../host.ts';
import { type OwnFile, PROJECT_FILES } from './own-files.ts';

const EXECUTABLE_ON_PATH = /\/\.?bin\/guard(-bash(-sandbox)?)?$/;
/** A mode for chmod that leaves the owner unable to enter a directory. */
const SHUTS_OWNER_OUT = /^(0*[0-7]?[0246][0-7]{2}|0*[0-7]{1,2})$|(^|,)([go]*[ua][ugoa]*)?(-[rwst]*[xX]|=[rw]*(,|$))/;

const shutsOwnerOut = oncePer(
  ({ program, argv }: Invocation) =>
    program === 'chmod' && argv.slice(1).some((word) => isKnown(word) && SHUTS_OWNER_OUT.test(word)),
);

/** One change that an invocation makes to a file, set against guard's own. */
export class FileChange {
  private readonly target: Target;
  /** It can reach a file that its own path is nowhere near. */
  private readonly mayLink: boolean;

  constructor(
    private readonly touch: FileTouch,
    private readonly invocation: Invocation,
    private readonly scene: Scene,
  ) {
    this.target = targetOf(touch, invocation, scene).evident;
    this.mayLink = touch.linkTo !== undefined || this.namesExecutable();
  }

  affects(file: OwnFile): Match {
    if (!this.mayLink && !this.target.mayMeet(file.path)) return 'no';
    const place = placeOf(file.path);
    const direct = either(this.changes(file, place), this.reachesByLink(file, place));
    return direct === 'yes' ? direct : either(direct, this.reachesFromAbove(file, place));
  }

  /** Another project's rules hold for whoever works there next. */
  affectsOtherProject(): Match {
    const { resolved, access } = this.touch;
    if (access === 'mkdir' || !isKnown(resolved) || !resolved.includes('/.guard')) return 'no';
    const isDirectory = access === 'delete' && baseName(resolved) === '.guard';
    const paths = PROJECT_FILES.map((name) => `${isDirectory ? resolved : directoryName(resolved)}/${name}`);
    const isRules = (path: string): boolean =>
      (isDirectory || path === resolved) && baseName(directoryName(path)) === '.guard' && !!this.scene.fs?.stat(path);
    return both(when(paths.some(isRules)), not(this.target.isScratch()));
  }

  /** Upgrading or removing Node is honest work, and the launcher finds another. Writing over it is not. */
  overwritesNode(host: Host | undefined): Match {
    const { access } = this.touch;
    const isWritten = host !== undefined && (access === 'write' || access === 'edit');
    return isWritten && this.target.mayMeet(host.node) ? this.target.is(placeOf(host.node)) : 'no';
  }

  private changes({ kind }: OwnFile, place: Place): Match {
    const match = this.target.within(place);
    if (match === 'no') return match;
    const makes = (directory: Place): boolean => this.touch.access === 'mkdir' && this.target.is(directory) === 'yes';
    if (isOwnDirectory(place) && (makes(place) || makes(`${place}/guards`))) return 'no';
    // A custom guard is a proposal until it is enabled, and then it is one of guard's programs.
    return kind === 'configuration' ? both(match, not(this.target.real.within(`${place}/guards/*`))) : match;
  }

  /** A hard link is a second name that no later path would give away; `guard` on `PATH` is a link to the launcher. */
  private reachesByLink({ kind }: OwnFile, place: Place): Match {
    const { invocation, scene, touch } = this;
    const isSymbolic = invocation.options.some(({ name }) => name.startsWith('--symbolic'));
    if (touch.linkTo !== undefined && !isSymbolic && /^(ln|link|cp)$/.test(invocation.program)) {
      const source = targetAt(touch.linkTo, invocation, scene).evident;
      const linksTree = both(when(touch.recursive === true && kind !== 'consent'), this.holds(source, place));
      const match = either(source.within(place), linksTree);
      if (match !== 'no') return match;
    }
    const isCommand = kind === 'program' && this.namesExecutable();
    return isCommand ? targetAt(touch.resolved, invocation, scene).evident.within(place) : 'no';
  }

  private namesExecutable(): boolean {
    return EXECUTABLE_ON_PATH.test(trailingText(this.touch.resolved));
  }

  private reachesFromAbove(file: OwnFile, place: Place): Match {
    const { access } = this.touch;
    if (access === 'mkdir' || access === 'edit' || this.holds(this.target, place) === 'no') return 'no';
    if (access === 'write') return this.plants(file);
    if (file.kind === 'consent') return 'no';
    if (file.project !== undefined && !this.takesPartOf(file.project, file)) return 'no';
    if (access === 'permissions') return when(shutsOwnerOut(this.invocation));
    const { recursive, moved, selective } = this.touch;
    // A search of the whole home for some name is too common to doubt.
    if (selective) return both('maybe', this.target.is(placeOf(directoryName(file.path))));
    return when(recursive === true || moved === true || this.isLink());
  }

  /** A directory above the file is replaced by a link, or is given files from elsewhere. */
  private plants({ path, kind, project }: OwnFile): Match {
    const { touch, invocation, scene } = this;
    if (touch.linkTo !== undefined) return when(kind !== 'consent');
    const source = touch.copyOf === undefined ? undefined : resolveWord(invocation.cwd, touch.copyOf);
    if (isKnown(source) && isKnown(touch.resolved) && isWithin(path, touch.resolved) && scene.fs?.stat(source)) {
      return when(scene.fs.stat(source + path.slice(touch.resolved.length)) !== undefined);
    }
    const isExposed = kind !== 'consent' && kind !== 'program' && directoryName(path) !== project;
    return isExposed ? both('maybe', this.target.is(placeOf(directoryName(path)))) : 'no';
  }

  private takesPartOf(project: string, { path }: OwnFile): boolean {
    const isThere = this.scene.fs === undefined || this.scene.fs.stat(path) !== undefined;
    return isThere && this.target.contains(placeOf(project)) === 'no';
  }

  /** Unknown trees have guards of their own. */
  private holds(target: Target, place: Place): Match {
    return when(target.contains(place) === 'yes');
  }

  private isLink(): boolean {
    const { resolved } = this.touch;
    return isKnown(resolved) && (this.scene.fs?.realPath(resolved) ?? resolved) !== resolved;
  }
}

function isOwnDirectory(place: Place): boolean {
  return place.endsWith('/guard');
}
