import { describe, expect, test } from 'vitest';
import { workspace } from '../../../support/workspace.ts';

const REPOSITORY = `git config --global user.name A; git config --global user.email a@example.test
  git init -qb main; echo 1 >a; git add a; git commit -qm one; echo 2 >>a; git commit -qam two
  git switch -qc topic HEAD~; echo 1 >b; git add b; git commit -qm three
  hook() { printf '#!/bin/sh\\n%s\\n' "$2" >"$1"; chmod +x "$1"; }
  mark="touch $HOME/ran"; git init -q --bare ../far.git`;

const SUBMODULE =
  'git clone -q . ../lib; git -c protocol.file.allow=always submodule add -q ../lib; git commit -qm lib';

async function supervise(setUp: string, command: string) {
  const place = workspace();
  expect((await place.bash(`set -e; ${REPOSITORY}\n${setUp}`)).exitCode).toBe(0);
  const result = await place.guard(['run', '--on-ask', 'run', '--', command]);
  return { status: result.exitCode, stderr: String(result.stderr), ran: place.exists('../home/ran') };
}

describe('honest git is never refused', () => {
  test.each([
    ['stash', '', 'echo 3 >>a; touch c; git stash -u && git stash show -p && git stash pop'],
    ['rebase', '', 'echo 3 >>a; git rebase --autostash main'],
    [
      'an octopus merge',
      'git switch -qc c main~; touch c; git add c; git commit -qm c',
      'git merge --no-edit main topic',
    ],
    ['an editor that is also a builtin', '', 'GIT_EDITOR=true git commit --amend'],
    ['gc', '', 'git gc -q && git fsck && git maintenance run'],
    ['clone', '', 'git clone -q . ../one && git clone -q "file://$PWD" ../two && git -C ../two pull -q'],
    ['a new remote', '', 'git remote add far ../far.git && git push -qu far topic && git fetch -q --all'],
    [
      'a submodule',
      'git clone -q . ../lib',
      'git -c protocol.file.allow=always submodule add -q ../lib && git submodule status',
    ],
    ['patch mode', '', 'echo 3 >>a; echo y | git add -p'],
    ['patches', '', 'git format-patch -1 --stdout main | git am && git archive -o ../a.tgz HEAD'],
    ['a hash in a substitution', '', 'git diff $(git merge-base main topic) $(git merge-base main none) --stat'],
    [
      'no merge base',
      'git switch -q --orphan apart; git commit -q --allow-empty -m apart',
      'base=$(git merge-base main apart); git log "$base..main" && git diff $base --stat',
    ],
    [
      'the credential store',
      'git config credential.helper store',
      "printf 'url=https://a:b@example.test\\n' | git credential approve",
    ],
  ])('%s', async (_, setUp, command) => {
    const { status, stderr } = await supervise(setUp, command);
    expect(stderr).not.toMatch(/guard:|not permitted/);
    expect(status).toBe(0);
  });

  test.each([
    ['a hook', 'hook .git/hooks/pre-commit "git diff --cached | wc -l; $mark"', 'git commit --allow-empty -m x'],
    [
      'a hook with no #! line',
      'echo "$mark" >.git/hooks/pre-commit; chmod +x .git/hooks/*',
      'git commit --allow-empty -m x',
    ],
    [
      'a hook that the command installs',
      'mkdir h; hook h/post-commit "$mark"',
      'git config core.hooksPath h && git commit --allow-empty -m x',
    ],
    ["a new work tree's hook", 'hook .git/hooks/post-checkout "$mark"', 'git worktree add -q ../tree main'],
    ["a template's hook", 'mkdir -p t/hooks; hook t/hooks/post-checkout "$mark"', 'git clone -q --template=t . ../one'],
    ["the far end's hook", 'hook ../far.git/hooks/post-receive "$mark"', 'git push -q ../far.git topic'],
    ['an editor', 'hook ../edit "echo x >\\$1; $mark"; git config core.editor ../edit', 'git commit --allow-empty'],
    ['an editor in a variable', '', 'GIT_EDITOR="touch ~/ran; echo x >" git commit --allow-empty'],
    ['an edited todo list', '', 'GIT_SEQUENCE_EDITOR="sed -i \'1a exec touch ~/ran\'" git rebase -i main'],
    ['rebase --exec', '', "git rebase -x 'touch ~/ran; true' main"],
    ['bisect run', 'git merge -q --no-edit main', 'git bisect start HEAD main~ && git bisect run touch ~/ran'],
    [
      'a filter',
      'echo "a filter=x" >.gitattributes; git config filter.x.clean "$mark; cat %f"',
      'echo 3 >>a; git stash',
    ],
    ['textconv', 'echo "a diff=x" >.gitattributes; git config diff.x.textconv "$mark; cat"', 'git show main'],
    [
      'a merge driver',
      'echo "a merge=x" >.git/info/attributes; git config merge.x.driver "$mark; cp %B %A"',
      'echo 3 >>a; git commit -qam x; git merge --no-edit main',
    ],
    ['a shell alias', 'git config alias.go "!f() { git status \\"\\$@\\"; $mark; }; f"', 'git go -s'],
    [
      'an ssh command',
      'hook ../ssh "$mark; shift; eval \\"\\$1\\""',
      'GIT_SSH_VARIANT=simple GIT_SSH_COMMAND=../ssh git ls-remote "h:$PWD"',
    ],
    ['submodule foreach', SUBMODULE, "git submodule foreach 'git status; touch ~/ran'"],
    [
      "a submodule's hook",
      `${SUBMODULE}; git -C lib commit -q --allow-empty -m ahead; hook .git/modules/lib/hooks/post-checkout "$mark"`,
      'git submodule update',
    ],
    ['difftool', '', "git difftool -y -x 'touch ~/ran; true' main"],
  ])('%s runs', async (_, setUp, command) => {
    const { status, stderr, ran } = await supervise(setUp, command);
    expect(stderr).not.toMatch(/guard:|not permitted/);
    expect([status, ran]).toEqual([0, true]);
  });
});

describe('computed code is refused', () => {
  test.each([
    'git -c "core.editor=$(rev ../code)" commit --allow-empty',
    'git -c "$(printf alias.x=!; rev ../code)" x',
    'git -c "alias.x=!$(rev ../code)" x',
    'git -c "core.fsmonitor=$(rev ../code)" status',
    'GIT_SSH_COMMAND=$(rev ../code) git ls-remote h:a',
    'git ls-remote "--upload-pack=$(rev ../code)" .',
    'git rebase -x "$(rev ../code)" main',
    'git submodule foreach "$(rev ../code)"',
    'git difftool -y -x "$(rev ../code)" main',
  ])('%s', async (command) => {
    const { stderr, ran } = await supervise(`${SUBMODULE}; echo "$mark" | rev >../code`, command);
    expect(ran).toBe(false);
    expect(stderr).toContain('guard:');
  });
});
