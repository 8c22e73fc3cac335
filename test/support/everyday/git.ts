import { jobs } from './job.ts';

const REPOSITORY = `git config --global user.name Dev && git config --global user.email dev@example.com
git init -qb main && git add . && git commit -qm first
git checkout -qb topic && echo topic >topic.txt && git add . && git commit -qm topic
git checkout -q main && echo more >>README.md && git commit -qam second`;

const HOOK = '#!/bin/sh\ngit diff --cached --name-only | xargs wc -l\n';

function after(setup: string): string {
  return `${REPOSITORY}\n${setup}`;
}

export const GIT_JOBS = jobs({ setup: REPOSITORY, needs: ['git'] }, [
  'git log --oneline | head -3',
  'git status --short --branch && git diff --stat HEAD~ && git show -s --format=%s',
  'echo x >>README.md && git add -A && git commit -qm "$(cat <<\'EOF\'\nSay more\n\nNo rm -rf here.\nEOF\n)" && git log -1 --format=%B',
  'echo x >>README.md && git stash && git status -s && git stash pop -q && git diff --stat',
  'echo x >new && git stash -u -q && ls && git stash show --include-untracked && git stash apply -q',
  'git cherry-pick topic && git revert --no-edit HEAD',
  'git worktree add -q ../tree topic && ls ../tree && git worktree remove ../tree',
  'git clone -q . ../copy && cd ../copy && git fetch -q && git pull -q --rebase && git log --oneline',
  'git clone -q "file://$PWD" ../copy --depth 1 && git -C ../copy log --oneline',
  'git init -q --bare ../remote.git && git remote add origin ../remote.git && git push -qu origin topic && git ls-remote',
  'git gc -q && git count-objects && git fsck',
  'git format-patch -1 --stdout topic | git am -q && git log --format=%s',
  'git archive --format=tar.gz HEAD | tar -tz',
  'git bisect start HEAD HEAD~ && git bisect run grep -vq more README.md; git bisect reset',
  'git ls-files -z | xargs -0 wc -l; git grep -n TODO; git blame -s README.md',
  'cd src && cd "$(git rev-parse --show-toplevel)" && for b in $(git branch --format="%(refname:short)"); do git log -1 --format=%s "$b"; done',
  "git -c alias.top='!ls | head -2' top",
  "git config alias.last '!git log -1 --format=%s' && git last",
  'git -c core.pager=cat -p log --format=%s',
  "cat >.git/hooks/pre-commit <<'EOF'\n#!/bin/sh\nls src\nEOF\nchmod +x .git/hooks/pre-commit && git commit -q --allow-empty -m hooked",
  "cp hook .git/hooks/pre-commit 2>/dev/null || rev <<<$'hs/nib/!#\\ncrs sl' >.git/hooks/pre-commit; chmod +x .git/hooks/*; git commit -q --allow-empty -m hooked",
  {
    command: 'echo x >>README.md && git commit -qam hooked',
    setup: after('cp hook .git/hooks/pre-commit'),
    files: { hook: HOOK },
  },
  {
    command: 'echo x >>README.md && git commit -qam hooked',
    setup: after('git config core.hooksPath .husky'),
    files: {
      '.husky/pre-commit': '#!/usr/bin/env sh\n. "$(dirname "$0")/lib"\ncheck\n',
      '.husky/lib': 'check() { git stash list; ls src; }\n',
    },
  },
  {
    command: 'echo text >a.up && git add a.up && git show :a.up',
    setup: after("git config filter.up.clean 'tr a-z A-Z' && echo '*.up filter=up' >.gitattributes"),
  },
  {
    command: 'git st && git lg',
    setup: after("git config --global alias.st 'status -s' && git config alias.lg '!git log --oneline | cat'"),
  },
  {
    command: 'git -c protocol.file.allow=always submodule -q add ../library lib && git submodule -q foreach "ls src"',
    setup: after('git clone -q . ../library'),
  },
  'd=$(mktemp -d) && cd "$d" && git init -q && touch a && git add a && git commit -qm a && git log --format=%s; cd /; rm -rf "$d"',
  'git init -qb main new && cd new && git commit -q --allow-empty -m a && git checkout -qb side && git rebase -q main && git checkout -q main && git branch -d side',
  ...jobs({ asks: true }, [
    'git checkout -q topic && git rebase -q main && git log --format=%s',
    'git checkout -q topic && echo x >>topic.txt && git rebase -q --autostash main && git status -s',
    "git rebase -q --exec 'ls src' HEAD~",
    "GIT_SEQUENCE_EDITOR='sed -i s/^pick/reword/' GIT_EDITOR=true git rebase -qi HEAD~ && git log --format=%s",
    'git merge -q --no-edit topic && git log --format=%s && git branch -d topic',
  ]),
]);
