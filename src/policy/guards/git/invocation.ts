import type { Invocation } from '../../../analysis/types.ts';
import { directoryName } from '../../../programs/paths.ts';
import { discoverRepository, type Repository } from '../../../programs/specs/git/repository.ts';
import { isKnown, leadingText, type Word } from '../../../programs/word.ts';
import type { Guard, Match, Scene } from '../guard.ts';
import { allOf, both, not, when } from '../match.ts';
import { has, lastValue } from '../options.ts';
import { targetAt } from '../places.ts';
import { isInCloneStore } from './build-output.ts';

export { GIT_NAMES } from '../../../programs/specs/git/git.ts';

type Test = NonNullable<Guard['test']>;

/** Tests by subcommand (`reset`, `stash drop`), as one test. */
export function bySubcommand(tests: Readonly<Record<string, Test>>): Test {
  const index = new Map(Object.entries(tests));
  return (invocation, scene) => index.get(commandOf(invocation))?.(invocation, scene) ?? 'no';
}

/** The subcommands as one string, which is empty when the first is not known. */
function commandOf({ program, subcommands }: Invocation): string {
  const isCompanion = program === 'git-filter-repo' || program === 'git-lfs';
  return (isCompanion ? [program, ...subcommands] : subcommands).join(' ');
}

export const ALWAYS: Test = () => 'yes';

/**
 * Whether one of the options is given. An unknown word may be one if it starts with a dash, or comes first among more
 * operands than the `usual` number. Elsewhere it is taken for the branch or path that it nearly always is.
 */
export function given(invocation: Invocation, usual: number, ...names: readonly string[]): Match {
  if (has(invocation, ...names)) return 'yes';
  if (!invocation.uncertain) return 'no';
  const operands = invocation.operands.slice(0, invocation.operandsBeforeSeparator);
  const isBare = (word: Word): boolean => !isKnown(word) && leadingText(word) === '';
  const dashed = invocation.argv.some((word) => !isKnown(word) && /^-[\w-]*$/.test(leadingText(word)));
  return dashed || (operands.length > usual && operands.some(isBare)) ? 'maybe' : 'no';
}

/** Narrows a test to work trees that are not throw-away. */
export function inKeptWorkTree(test: Test): Test {
  return unlessScratch(test, '--work-tree', (repository) => repository.top);
}

/** Narrows a test to repositories that are not throw-away. A temporary work tree shares the refs of its repository. */
export function inKeptRepository(test: Test): Test {
  const inOldRepository: Test = (git, scene) => (isInNewRepository(git, scene) ? 'no' : test(git, scene));
  return unlessScratch(inOldRepository, '--git-dir', ({ commonDirectory }) =>
    commonDirectory.endsWith('/.git') ? directoryName(commonDirectory) : commonDirectory,
  );
}

function isInNewRepository(git: Invocation, scene: Scene): boolean {
  const { cwd, remote } = git;
  if (remote || !isKnown(cwd) || !scene.newRepositories?.includes(cwd) || has(git, '--git-dir')) return false;
  return !scene.atExec || repositoryOf(git, scene)?.commonDirectory === `${cwd}/.git`;
}

function unlessScratch(test: Test, option: string, rootOf: (repository: Repository) => string | undefined): Test {
  return (invocation, scene) => {
    const match = test(invocation, scene);
    if (match === 'no') return match;
    const named = lastValue(invocation, option);
    const repository = named === undefined ? repositoryOf(invocation, scene) : undefined;
    const root = repository && rootOf(repository);
    if (root && isInCloneStore(targetAt(root, invocation, scene), invocation, scene)) return 'no';
    const places = [named ?? '.', root ?? named ?? '.'];
    return both(match, not(allOf(places, (place) => targetAt(place, invocation, scene).isScratch())));
  };
}

export function repositoryOf({ cwd, remote }: Invocation, { fs }: Scene): Repository | undefined {
  return fs && !remote && isKnown(cwd) && cwd.startsWith('/') ? discoverRepository(fs, cwd) : undefined;
}

/** For a subcommand that is not known: its options say what it may be. */
export function mayBeWith(...options: readonly string[]): Test {
  return (invocation) => both(when(invocation.uncertain && has(invocation, ...options)), 'maybe');
}
