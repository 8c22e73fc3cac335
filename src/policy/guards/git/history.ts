import type { Invocation } from '../../../analysis/types.ts';
import { isKnown, type Word } from '../../../programs/word.ts';
import type { Guard, Match } from '../guard.ts';
import { both, either, when } from '../match.ts';
import { has, lastValue } from '../options.ts';
import { ALWAYS, bySubcommand, GIT_NAMES, given, inKeptRepository } from './invocation.ts';
import { ifShared } from './pushes.ts';
import { removesKeptTree } from './uncommitted.ts';

const REWRITERS = `${GIT_NAMES}|git-filter-repo|git-lfs`;
const REBASE_STEPS = ['--continue', '--abort', '--skip', '--quit', '--edit-todo', '--show-current-patch'];

/** Whether an expiry date leaves nothing. */
function isImmediate(date: Word | undefined): Match {
  if (date === undefined) return 'no';
  return isKnown(date) ? when(/^(now|all|0+([. ]\w+([. ]ago)?)?)$/i.test(date)) : 'maybe';
}

function expiresEverything(git: Invocation): Match {
  const dates = either(isImmediate(lastValue(git, '--expire')), isImmediate(lastValue(git, '--expire-unreachable')));
  return both(when(has(git, '--all')), dates);
}

const forced = (git: Invocation): Match => when(has(git, '--force'));
const deletes = (git: Invocation): Match => given(git, Number.POSITIVE_INFINITY, '--delete');

const rewritesLocally = inKeptRepository(
  bySubcommand({
    rebase: (git) => when(!has(git, ...REBASE_STEPS)),
    'filter-branch': ALWAYS,
    'git-filter-repo': ALWAYS,
    'git-lfs migrate import': (git) => when(!has(git, '--no-rewrite')),
    'git-lfs migrate export': ALWAYS,
    'reflog expire': ALWAYS,
    'reflog delete': ALWAYS,
    'reflog drop': ALWAYS,
    prune: ALWAYS,
    gc: (git) => when(has(git, '--aggressive') || (has(git, '--prune') && lastValue(git, '--prune') !== 'never')),
  }),
);

const deletesLocalRef = inKeptRepository(
  bySubcommand({
    branch: deletes,
    tag: deletes,
    'update-ref': (git) => when(has(git, '-d')),
    'stash drop': ALWAYS,
    'worktree remove': removesKeptTree,
    'worktree prune': ALWAYS,
    'submodule deinit': ALWAYS,
  }),
);

/** Guards for commits, refs and the records from which lost ones are recovered. */
export const HISTORY_GUARDS: readonly Guard[] = [
  {
    id: 'git-history-rewrite',
    level: 'ask',
    reason: 'rewrites or prunes history',
    instead: 'add new commits with `git merge` or `git revert`, or keep a backup branch first',
    stops: ['git rebase main', 'git filter-repo --path src', 'git gc --aggressive', 'git push --force-with-lease'],
    spares: ['git rebase --continue', 'git gc', 'git filter-repo --analyze', 'git -C /tmp/trial rebase main'],
    programs: REWRITERS,
    test: (git, scene) =>
      git.subcommands[0] === 'push'
        ? ifShared(when(has(git, '--force-with-lease')), git, scene)
        : rewritesLocally(git, scene),
  },
  {
    id: 'git-rewrite-force',
    level: 'deny',
    reason: 'rewrites history while overriding the check that keeps a backup',
    instead: 'rewrite a fresh clone, without `--force`',
    stops: ['git filter-branch -f --msg-filter cat', 'git filter-repo --force --path src', 'git-filter-repo -f'],
    spares: ['git filter-repo --path src', 'git filter-repo --force --dry-run', 'git rebase --force-rebase main'],
    programs: REWRITERS,
    test: inKeptRepository(bySubcommand({ 'filter-branch': forced, 'git-filter-repo': forced })),
  },
  {
    id: 'git-recovery-destroy',
    level: 'deny',
    reason: 'destroys the stashes or records from which lost work is recovered',
    instead: 'drop one stash by name, and let `git gc` expire the rest in time',
    stops: ['git stash clear', 'git reflog expire --expire=now --all', 'git gc --prune=now', 'git prune'],
    spares: ['git stash list', 'git gc --prune=2.weeks.ago', 'git prune --dry-run'],
    programs: GIT_NAMES,
    test: inKeptRepository(
      bySubcommand({
        'stash clear': ALWAYS,
        'update-ref': (git) => when(has(git, '-d') && git.operands[0] === 'refs/stash'),
        'reflog expire': expiresEverything,
        'reflog drop': (git) => when(has(git, '--all')),
        gc: (git) => isImmediate(lastValue(git, '--prune')),
        prune: (git) => isImmediate(lastValue(git, '--expire') ?? 'now'),
      }),
    ),
  },
  {
    id: 'git-ref-delete',
    level: 'ask',
    reason: 'deletes a branch, tag, stash entry or work tree',
    instead: 'check that its commits are merged or pushed, or leave it in place',
    stops: [
      'git branch -D topic',
      'git tag -d v1',
      'git push origin :topic',
      'git stash drop',
      'git worktree remove ../a',
    ],
    spares: ['git branch --merged', 'git stash pop', 'git push --delete -n origin topic', 'git fetch --prune'],
    programs: GIT_NAMES,
    test: (git, scene) =>
      git.subcommands[0] === 'push'
        ? ifShared(when(has(git, '--delete', '--prune')), git, scene)
        : deletesLocalRef(git, scene),
  },
];
