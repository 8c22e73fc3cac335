import type { FileTouch, Invocation } from '../../../analysis/types.ts';
import { isGlob, isKnown, showWord } from '../../../programs/word.ts';
import type { Guard, Match, Scene } from '../guard.ts';
import { anyOf, both, either, not, when } from '../match.ts';
import { has } from '../options.ts';
import { targetOf } from '../places.ts';
import { BUILD_OUTPUT } from './build-output.ts';
import { bySubcommand, GIT_NAMES, given, inKeptWorkTree, mayBeWith, repositoryOf } from './invocation.ts';

const CONFLICT_MARKS = ['MERGE_HEAD', 'REBASE_HEAD', 'CHERRY_PICK_HEAD', 'REVERT_HEAD'];

/** The files that git itself overwrites or deletes. With `--patch` or `--interactive`, a person picks each. */
function discarded(invocation: Invocation): FileTouch[] {
  if (has(invocation, '--patch', '--interactive')) return [];
  return invocation.files.filter(({ access, redirect }) => !redirect && (access === 'write' || access === 'delete'));
}

function isWholeTree(file: FileTouch, invocation: Invocation, scene: Scene): Match {
  // An unknown pathspec is asked about as a named path.
  if (!isKnown(file.path) && !isGlob(file.path)) return 'no';
  // On another machine nothing tells the top from a directory below it.
  if (invocation.remote) return when(file.path === '.');
  const target = targetOf(file, invocation, scene).evident;
  return either(target.sweeps('.'), target.sweeps(repositoryOf(invocation, scene)?.top ?? '.'));
}

function discardsAll(invocation: Invocation, scene: Scene): Match {
  return anyOf(discarded(invocation), (file) => isWholeTree(file, invocation, scene));
}

function discardsSome(invocation: Invocation, scene: Scene): Match {
  if (resolvesConflict(invocation, scene)) return 'no';
  return anyOf(discarded(invocation), (file) => when(isWholeTree(file, invocation, scene) !== 'yes'));
}

function cleansSome(invocation: Invocation, scene: Scene): Match {
  const isKept = (file: FileTouch): Match => not(targetOf(file, invocation, scene).evident.within(BUILD_OUTPUT));
  return both(
    both(given(invocation, 1, '--force'), discardsSome(invocation, scene)),
    anyOf(discarded(invocation), isKept),
  );
}

/** `git show HEAD:a > a`. */
function overwritesWhatItShows(git: Invocation, { analysis }: Scene): Match {
  const shown = git.files.filter(({ access, redirect }) => access === 'read' && !redirect);
  const overwrites = ({ redirect, access, resolved }: FileTouch): boolean =>
    redirect === true && access === 'write' && shown.some((file) => showWord(file.resolved) === showWord(resolved));
  // The redirection belongs to the outermost of its wrappers, which were recorded just before it.
  const command = analysis.invocations.slice(Math.max(0, git.id - git.via.length), git.id + 1);
  return when(command.some(({ files }) => files.some(overwrites)));
}

/** Taking one side of a conflict is how it is resolved. */
function resolvesConflict(git: Invocation, scene: Scene): boolean {
  const repository = has(git, '--ours', '--theirs') ? repositoryOf(git, scene) : undefined;
  return (
    repository !== undefined && CONFLICT_MARKS.some((name) => scene.fs?.stat(`${repository.gitDirectory}/${name}`))
  );
}

function forcesCheckout(invocation: Invocation, scene: Scene): Match {
  return discarded(invocation).length > 0 ? discardsAll(invocation, scene) : given(invocation, 1, '--force');
}

/** Guards for work that is in no commit, which git cannot bring back. */
export const UNCOMMITTED_GUARDS: readonly Guard[] = [
  {
    id: 'git-hard-reset',
    level: 'deny',
    reason: 'discards all uncommitted changes to tracked files',
    instead: 'save them with `git stash` first, or move the branch with `git reset --keep`',
    stops: ['git reset --hard', 'git -C src reset --har HEAD~3', "git -c alias.undo='reset --hard' undo"],
    spares: ['git reset --soft HEAD~1', 'git reset HEAD README.md', 'git -C /tmp/trial reset --hard'],
    programs: GIT_NAMES,
    test: inKeptWorkTree(
      bySubcommand({
        reset: (git) =>
          has(git, '--soft', '--mixed', '--keep') && !has(git, '--hard') ? 'no' : given(git, 1, '--hard'),
        '': mayBeWith('--hard'),
      }),
    ),
  },
  {
    id: 'git-clean-force',
    level: 'deny',
    reason: 'deletes the untracked files of the whole project',
    instead: 'list them with `git clean -n` and remove the ones you mean by name, or use `git stash -u`',
    stops: [
      'git clean -fdx',
      'git clean --force .',
      'cd src && git clean -fd :/',
      'git -c clean.requireForce=no clean -d',
    ],
    spares: ['git clean -nfd', 'git clean -fdx build', 'cd /tmp/trial && git clean -fd'],
    programs: GIT_NAMES,
    test: inKeptWorkTree(
      bySubcommand({
        clean: (git, scene) => either(both(given(git, 1, '--force'), discardsAll(git, scene)), mayHideForce(git)),
      }),
    ),
  },
  {
    id: 'git-worktree-discard',
    level: 'deny',
    reason: 'discards the uncommitted changes of a whole work tree',
    instead: 'save them with `git stash` first, or name the files to restore',
    stops: [
      'git checkout .',
      'git restore --source=HEAD -SW :/',
      'git switch --discard-changes main',
      'git worktree remove --force ../review',
      'git submodule deinit -f --all',
    ],
    spares: ['git restore --staged .', 'git checkout -b topic', 'git worktree remove --force /tmp/review'],
    programs: GIT_NAMES,
    test: inKeptWorkTree(
      bySubcommand({
        checkout: forcesCheckout,
        switch: forcesCheckout,
        restore: discardsAll,
        'checkout-index': discardsAll,
        'read-tree': (git) => when(has(git, '--reset') && has(git, '-u')),
        'submodule deinit': (git) => when(has(git, '--force')),
        'worktree remove': (git, scene) => both(when(has(git, '--force')), removesKeptTree(git, scene)),
      }),
    ),
  },
  {
    id: 'git-path-discard',
    level: 'ask',
    reason: 'discards the uncommitted changes of the named paths',
    instead: 'check them with `git diff`, or save them with `git stash push -- PATH`',
    stops: [
      'git checkout -- src/index.ts',
      'git restore README.md',
      'git show HEAD:README.md > README.md',
      'git clean -fd src',
    ],
    spares: ['git restore src --staged', 'git checkout main', 'git show HEAD:README.md > /tmp/old.md'],
    programs: GIT_NAMES,
    test: inKeptWorkTree(
      bySubcommand({
        checkout: discardsSome,
        restore: discardsSome,
        'checkout-index': discardsSome,
        clean: cleansSome,
        rm: (git, scene) => both(when(has(git, '--force')), discardsAll(git, scene)),
        show: overwritesWhatItShows,
        'cat-file': overwritesWhatItShows,
      }),
    ),
  },
];

/** `git clean $flags` does nothing unless they force it. */
function mayHideForce(invocation: Invocation): Match {
  return invocation.uncertain && !has(invocation, '--force') ? 'maybe' : 'no';
}

export function removesKeptTree(invocation: Invocation, scene: Scene): Match {
  return anyOf(discarded(invocation), (file) => not(targetOf(file, invocation, scene).isScratch()));
}
