import { normalizePath } from '../../../src/programs/paths.ts';
import { exampleProject, PROJECT } from '../../support/example-project.ts';
import { guardCases } from '../../support/guard-cases.ts';

const CLONES = ['build/_deps/lib', '.venv/src/lib', '../.cache/tool/lib', '../other'];
const cloneFiles = CLONES.flatMap((path) =>
  ['HEAD', 'objects/x', 'refs/x'].map((name) => [
    normalizePath(`${PROJECT}/${path}/.git/${name}`),
    'ref: refs/heads/main\n',
  ]),
);
const withClones = exampleProject(Object.fromEntries(cloneFiles));

guardCases(
  'git-hard-reset',
  {
    deny: `
    git -C build reset --hard
    git -C ../other reset --hard
    git -C build/_deps/lib --work-tree ~/project reset --hard
    cd build/_deps/lib && GIT_WORK_TREE=~/project git reset --hard`,
    quiet: `
    git -C build/_deps/lib reset --hard
    cd .venv/src/lib && git reset --hard -q
    git -C ~/.cache/tool/lib reset --hard`,
  },
  withClones,
);
guardCases(
  'git-hard-reset',
  { deny: 'git reset --hard' },
  { ...withClones, cwd: normalizePath(`${PROJECT}/${CLONES[2]}`) },
);
guardCases('git-metadata', { deny: 'rm -rf ../other/.git', quiet: 'rm -rf ~/.cache/tool/lib/.git' }, withClones);

guardCases('git-hard-reset', {
  deny: `
    git reset HEAD~ --hard
    git reset --soft --hard
    git reset --hard "$(cat ref)"
    /usr/lib/git-core/git-reset --hard
    git -c 'alias.x=!git reset --hard' x
    git submodule foreach git reset --hard
    git rebase -x 'git reset --hard' main
    git -C /tmp/trial --work-tree ~/project reset --hard
    cd /tmp/trial && GIT_WORK_TREE=~/project git reset --hard
    ssh host git reset --hard`,
  ask: `
    git reset $(cat mode) HEAD~
    git "$(cat verb)" --hard
    git -C "$(cat where)" reset --hard`,
  quiet: `
    git reset --hard -h
    git reset "$(cat ref)"
    git reset -- --hard
    git commit -m 'git reset --hard'
    cd "$(mktemp -d)" && git init && git reset --hard`,
});

guardCases('git-clean-force', {
  deny: `
    git clean -xdf -- '*'
    git clean -n -f --no-dry-run
    git -C src clean -f ..`,
  ask: 'git clean $(cat flags)',
  quiet: `
    git clean
    git clean -fi
    git clean -nd "$(cat path)"
    git clean -fd src
    git -c clean.requireForce=yes clean -d`,
});

guardCases('git-worktree-discard', {
  deny: `
    git checkout HEAD -- .
    git checkout -- *
    git checkout -f
    git restore "$(git rev-parse --show-toplevel)"
    git checkout-index -af
    git read-tree --reset -u HEAD`,
  quiet: `
    git checkout "$(cat ref)"
    git checkout -b topic "$(cat ref)"
    git checkout -- "$(cat path)"
    git checkout -- "$unset"
    git checkout -p .
    git -C src checkout .
    git checkout -f -- README.md
    git switch main > log.txt`,
});

guardCases('git-path-discard', {
  ask: `
    git checkout README.md
    git checkout main src
    git -C src checkout .
    git clean -fdX -- local/plugins
    git checkout --theirs README.md
    command timeout 9 git show HEAD:README.md > README.md
    git rm -rf .`,
  quiet: `
    git checkout release/1.x
    git checkout "$(cat ref)"
    git clean -fdx build
    git rm -f README.md`,
});

guardCases('git-force-push', {
  deny: `
    git push origin topic --force
    git push --mirror
    git push origin "+$(cat ref)"
    git push --force-with-lease origin "$(cat ref):master"
    git -c remote.origin.push=+HEAD push
    cd /tmp/trial && git push -f https://example.test/a.git`,
  ask: 'git push $(cat flags) origin topic',
  quiet: `
    git push origin "$(git branch --show-current)"
    git push -u origin $(git branch --show-current)
    git push --force-with-lease origin topic
    git push -o -f
    git push --force-if-includes`,
});

guardCases('git-metadata', {
  deny: `
    rm -rf "$PWD/.git/"
    rm -rf .git/*
    rm -rf ../other/.git
    truncate -s 0 .git/packed-refs
    find .git -delete`,
  quiet: `
    rm .git/refs/heads/main.lock
    rm -rf .git/rebase-merge
    rm -rf "$(cat path)"
    rm -rf node_modules/a/.git
    cp hook .git/hooks/pre-commit
    git push ../other/.git topic`,
});

const withLinkedTree = exampleProject({
  '/tmp/tree/.git': `gitdir: ${PROJECT}/.git/worktrees/tree\n`,
  [`${PROJECT}/.git/worktrees/tree/commondir`]: '../..\n',
});

guardCases(
  'git-recovery-destroy',
  { deny: 'git -C /tmp/tree stash clear', quiet: 'git -C /tmp/trial stash clear' },
  withLinkedTree,
);
guardCases('git-hard-reset', { quiet: 'git -C /tmp/tree reset --hard' }, withLinkedTree);

const inConflict = exampleProject({ [`${PROJECT}/.git/MERGE_HEAD`]: '' });

guardCases('git-path-discard', { quiet: 'git checkout --theirs README.md' }, inConflict);

guardCases('git-history-rewrite', {
  ask: `
    git init && git rebase main
    git init new && git rebase main
    test -d new || git init new; cd new; git rebase main`,
  quiet: `
    git init new && cd new && git rebase main`,
});
