import { describe, expect, test } from 'vitest';
import { concat, unknownWord } from '../../../../src/programs/word.ts';
import { interpretArgv, type World } from '../../../support/interpret.ts';

const HOOK = '#!/bin/sh\n';

function inRepository(config: string, files: World['files'] = {}, world: World = {}): World {
  return { env: { HOME: '/home/a' }, files: { '/repo/.git/config': config, ...files }, ...world };
}

describe('what the configuration starts', () => {
  test.each([
    ['git log', '[core]\npager = delta', ['delta']],
    ['git status', '[core]\npager = delta', []],
    ['git -P log', '[core]\npager = delta', []],
    ['git status', '[pager]\nstatus = bat', ['bat']],
    ['git commit', '[core]\neditor = ed', ['ed <text>']],
    ['git commit -m x', '[core]\neditor = ed', []],
    ['git add a', '[filter "x"]\nclean = tidy %f', ['sh: tidy "$@"']],
    ['git add a', '[filter "x"]\nclean = tidy %f\nprocess = serve', ['serve']],
    ['git status', '[core]\nfsmonitor = true', []],
    ['git status', '[core]\nfsmonitor = watch', ['watch <words>']],
    ['git diff', '[diff "x"]\ntextconv = strings', ['strings <text>']],
    ['git diff --no-ext-diff', '[diff]\nexternal = difft', []],
    ['git merge a', '[merge "x"]\ndriver = mix %A -b %B', ['sh: mix "$1" -b "$1"']],
    ['git commit -S -m x', '[gpg]\nprogram = signer', ['signer <words>']],
    ['git commit -m x', '[gpg]\nprogram = signer', []],
    ['git fetch', '[remote "o"]\nurl = h:a\n[core]\nsshCommand = ssh -v', ['sh: ssh -v "$@"']],
    ['git fetch', '[remote "o"]\nurl = https://h/a\n[credential]\nhelper = store', ['sh: git credential-store "$@"']],
    ['git push o', '[remote "o"]\nurl = x:a\n[url "/srv/"]\ninsteadOf = x:', ['sh: git-receive-pack "$@"']],
    ['git go a', '[alias]\ngo = !make', ['make a']],
    ['git rebase -x make main', '', ['make']],
  ])('%s with %j', (command, config, runs) => {
    expect(interpretArgv(command, inRepository(config)).runs).toEqual(runs);
  });

  test('later sources outrank earlier ones, and each run names its source', () => {
    const files = {
      '/home/a/.gitconfig': '[core]\npager = a\n[include]\npath = ~/more',
      '/home/a/more': '[core]\npager = b',
    };
    const pager = (command: string, world: World) => interpretArgv(command, world).conduct.runs;
    expect(pager('git log', inRepository('', files))).toMatchObject([
      { argv: ['b'], origin: '/home/a/more', optional: true },
    ]);
    expect(pager('git log', inRepository('[core]\npager = c', files))).toMatchObject([{ argv: ['c'] }]);
    expect(pager('git -c core.pager=d log', inRepository('', files))).toMatchObject([
      { argv: ['d'], origin: undefined },
    ]);
    const exported = { GIT_CONFIG_COUNT: '1', GIT_CONFIG_KEY_0: 'core.pager', GIT_CONFIG_VALUE_0: 'e', P: 'f' };
    expect(pager('git log', inRepository('', files, { exported }))).toMatchObject([{ argv: ['e'] }]);
    expect(pager('git --config-env=core.pager=P log', inRepository('', files, { exported }))).toMatchObject([
      { argv: ['f'] },
    ]);
  });

  test('an include takes its place among the lines around it, and an edit is seen at once', () => {
    const pager = (config: string, included: string) =>
      interpretArgv('git log', inRepository(config, { '/repo/.git/b': included })).runs;
    const include = '[include]\npath = b\n';
    expect(pager(`[core]\npager = a\n${include}`, '[core]\npager = b')).toEqual(['b']);
    expect(pager(`[core]\npager = a\n${include}`, '[core]\npager = c')).toEqual(['c']);
    expect(pager(`${include}[core]\npager = a`, '[core]\npager = b')).toEqual(['a']);
  });

  test('a conditional include may or may not apply', () => {
    const world = inRepository('[core]\npager = a\n[includeIf "onbranch:x"]\npath = b', {
      '/repo/.git/b': '[core]\npager = b',
    });
    expect(interpretArgv('git log', world).runs).toEqual(['a', 'b']);
  });

  test('a file that includes itself ends, and is not harmless', () => {
    const world = inRepository('[include]\npath = config\npath = config');
    expect(interpretArgv('git status', world).conduct.harmless).toBe(false);
  });

  test('a computed setting is a hole, and no shell is a helper', () => {
    const { conduct } = interpretArgv(['git', '-c', unknownWord('substitution'), 'log']);
    expect(conduct.holes).toHaveLength(1);
    expect(conduct.helpers).not.toContain('sh');
    expect(interpretArgv(['git', '-c', concat('user.name=', unknownWord('variable')), 'log']).conduct.holes).toEqual(
      [],
    );
  });
});

describe('aliases', () => {
  test('are expanded in the call', () => {
    const { call } = interpretArgv('git -C . wipe HEAD', inRepository('[alias]\nwipe = undo --hard\nundo = reset'));
    expect([call.subcommands, call.has('--hard'), call.operands]).toEqual([['reset'], true, ['HEAD']]);
  });

  test('never replace a built-in subcommand', () => {
    expect(interpretArgv('git status', inRepository('[alias]\nstatus = clean -f')).call.subcommands).toEqual([
      'status',
    ]);
  });

  test('without one, the subcommand is another program', () => {
    const { runs, conduct } = interpretArgv('git absorb -f', inRepository(''));
    expect([runs, conduct.scope]).toEqual([['git-absorb -f'], 'open']);
  });
});

describe('hooks', () => {
  const hooks = {
    '/repo/.git/hooks/pre-commit': HOOK,
    '/repo/.git/hooks/pre-push': HOOK,
    '/repo/.git/hooks/commit-msg': 'off',
    '/repo/.git/hooks/post-commit': null,
  };

  test.each([
    ['git commit -m x', ['/repo/.git/hooks/pre-commit <words>']],
    ['git commit -n -m x', []],
    ['git status', []],
    ['git push h:a', ['/repo/.git/hooks/pre-push <words>']],
  ])('%s', (command, runs) => {
    expect(interpretArgv(command, inRepository('', hooks)).runs).toEqual(runs);
  });

  test('core.hooksPath is relative to the top of the work tree', () => {
    const world = inRepository(
      '[core]\nhooksPath = .husky/_',
      { ...hooks, '/repo/.husky/_/pre-commit': HOOK },
      { cwd: '/repo/src' },
    );
    expect(interpretArgv('git commit -m x', world).runs).toEqual(['/repo/.husky/_/pre-commit <words>']);
  });

  test('a linked work tree has those of its repository', () => {
    const linked = { '/tree/.git': 'gitdir: /repo/.git/worktrees/t\n', '/repo/.git/worktrees/t/commondir': '../..\n' };
    const { conduct } = interpretArgv('git commit -m x', inRepository('', { ...hooks, ...linked }, { cwd: '/tree' }));
    expect(conduct.runs).toMatchObject([{ origin: '/repo/.git/hooks/pre-commit', cwd: '/tree' }]);
  });

  test('a repository that is pushed to fires its own', () => {
    const bare = { '/srv/a.git/HEAD': '', '/srv/a.git/objects': null, '/srv/a.git/hooks/update': HOOK };
    expect(interpretArgv('git-receive-pack /srv/a', inRepository('', bare)).runs).toEqual([
      '/srv/a.git/hooks/update <words>',
    ]);
  });
});
