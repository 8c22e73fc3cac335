import { describe, expect, test } from 'vitest';
import { optionTable } from '../../../../src/programs/option-table.ts';
import { findSubcommand } from '../../../../src/programs/read-argv.ts';
import { GIT } from '../../../../src/programs/specs/git/git.ts';
import { concat, unknownWord } from '../../../../src/programs/word.ts';
import { interpretArgv } from '../../../support/interpret.ts';
import { workspace } from '../../../support/workspace.ts';

const names = (command: string) => interpretArgv(command).call.options.map(({ name }) => name);

describe('options', () => {
  test.each([
    ['git commit -nm x', ['--no-verify', '--message']],
    ['git -C d push -f', ['-C', '--force']],
    ['git push origin +main', ['--force']],
    ['git push origin :old', ['--delete']],
    ['git push --mirror', ['--mirror', '--force']],
    ['git -c remote.o.mirror=off push o', ['-c']],
    ['git push -f --no-force', ['--no-force']],
    ['git commit --no-verify --verify', ['--verify']],
    ['git branch -D x', ['-D', '--delete', '--force']],
    ['git -c a.b=c switch -c x', ['-c', '--create']],
    ['git reset --har', ['--hard']],
    ['git-reset --hard', ['--hard']],
    ['git reset -h', ['--help']],
  ])('%s', (command, expected) => {
    expect(names(command)).toEqual(expected);
  });

  test('a dry run that is taken back is real', () => {
    expect(interpretArgv('git clean -nf').conduct.inert).toBe(true);
    expect(interpretArgv('git clean -nf --no-dry').files).toEqual(['delete .']);
  });
});

describe('files', () => {
  const files = { '/repo/.git/refs/heads/docs': '', '/repo/docs/a': '', '/repo/src/a': '' };
  test.each([
    ['git checkout src', ['write src']],
    ['git checkout docs', []],
    ['git checkout main', []],
    ['git checkout main docs', ['write docs']],
    ['git checkout -b src', []],
    ['git restore :/', ['write /repo/.']],
    ['git restore :!src', ['write .']],
    ['git restore --staged src', []],
    ['git show HEAD~1:.env', ['read .env']],
    ['git diff --stat .env', ['list .env']],
    ['git log --output=out', ['write out']],
    ['git rm --cached a', []],
    ['git mv a b', ['write b', 'delete a']],
    ['git mv a src', ['write src/a', 'delete a']],
    ['git mv a new/', ['write new/a', 'delete a']],
  ])('%s', (command, expected) => {
    expect(interpretArgv(command, { files }).files).toEqual(expected);
  });
});

test('git config changes the file that the environment names', () => {
  const env = { HOME: '/h' };
  expect(interpretArgv('git config --global a.b c', { env }).files).toEqual(['edit /h/.gitconfig']);
  const exported = { GIT_CONFIG_GLOBAL: '/g', GIT_CONFIG_SYSTEM: '/s' };
  expect(interpretArgv('git config --global a.b c', { env, exported }).files).toEqual(['edit /g']);
  expect(interpretArgv('git config --system a.b c', { env, exported }).files).toEqual(['edit /s']);
});

describe('harmless', () => {
  test.each([
    'git status -sb',
    'git --no-pager log --oneline -5 --topo-order',
    'git -c color.ui=never -c core.pager=cat diff',
    'git commit -am x',
    'git branch -avv',
    'git branch topic',
    'git checkout -b topic origin/main',
    'git stash -u',
    'git stash pop',
    'git fetch --prune origin',
    'git config user.name',
    'git reset HEAD a',
    'git --version',
  ])('%s is', (command) => {
    expect(interpretArgv(command).conduct.harmless).toBe(true);
  });

  test.each([
    'git diff --output=a',
    'git -c core.fsmonitor=x status',
    'git -c core.pager=x log',
    'git -c core.hooksPath=/dev/null commit -m x',
    'git --exec-path=. status',
    'git grep -Ovim x',
    'git fetch https://example.test/a.git',
    'git fetch --upload-pack=x origin',
    'git fetch origin +main:main',
    'git config user.name x',
    'git config --unset user.name',
    'git commit -n -m x',
    'git branch -f main x',
    'git checkout -B main',
    'git stash drop',
    'git remote add a b',
    'git symbolic-ref HEAD refs/heads/x',
    'git reset HEAD~1',
    'git frobnicate',
  ])('%s is not', (command) => {
    expect(interpretArgv(command).conduct.harmless).toBe(false);
  });

  test('an unknown word is harmless only where it cannot be an option', () => {
    const word = unknownWord('variable');
    expect(interpretArgv(['git', 'log', word]).conduct.harmless).toBe(false);
    expect(interpretArgv(['git', 'log', concat('origin/', word)]).conduct.harmless).toBe(true);
    expect(interpretArgv(['git', word]).conduct.harmless).toBe(false);
  });
});

test('the top of the work tree is printed only when it is sure', () => {
  const world = { cwd: '/repo/src', files: { '/repo/.git/HEAD': '', '/repo/src': null } };
  expect(interpretArgv('git rev-parse --show-toplevel', world).prints).toBe('/repo\n');
  expect(
    interpretArgv('git rev-parse --show-toplevel', { ...world, filesMayHaveChanged: true }).prints,
  ).toBeUndefined();
});

test('a branch name or hash is printed only when the query will succeed', () => {
  const files = {
    '/repo/.git/HEAD': 'ref: refs/heads/fix/a\n',
    '/repo/.git/packed-refs': '1 refs/heads/fix/a\n2 refs/remotes/o/b\n',
  };
  const prints = (command: string) => interpretArgv(command, { files }).prints;
  expect(prints('git branch --show-current')).toBe('fix/a\n');
  expect(prints('git rev-parse --abbrev-ref HEAD')).toBe('fix/a\n');
  expect(prints('git merge-base HEAD o/b')).toBe('<name>\n');
  expect(prints('git merge-base HEAD missing')).toBeUndefined();
});

describe('tables agree with the installed git on which options take a value', () => {
  const commands = `add am apply branch checkout cherry-pick clean clone commit config fetch gc init ls-remote merge mv prune
    pull push read-tree rebase reset restore revert rm status switch tag update-ref`;

  test.each(commands.split(/\s+/))('%s', async (name) => {
    const { stdout, stderr } = await workspace().bash(`git init -q && git ${name} -h`);
    const table = optionTable(findSubcommand(GIT, name)?.[1] ?? {});
    const usage = [...`${stdout}${stderr}`.matchAll(/^ {4}(?:(-\w), )?(-[\w-]+)( [<(]| \[|)/gm)];
    expect(usage.length).toBeGreaterThan(2);
    for (const [, short, long = '', value] of usage) {
      // A newer git has options that no table lists, which are never taken for harmless.
      const entry = table.get(long);
      if (entry && value) expect([long, entry.takes]).toEqual([long, 'value']);
      if (entry && short) expect([short, table.get(short)?.name]).toEqual([short, entry.name]);
    }
  });
});
