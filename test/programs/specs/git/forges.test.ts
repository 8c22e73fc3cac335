import { expect, test } from 'vitest';
import { interpretArgv } from '../../../support/interpret.ts';

test.each([
  ['gh pr view 7 --json title -q .title', ['network:forge'], true],
  ['gh pr list -R other/repository', ['network:forge'], true],
  ['gh pr view https://github.com/a/b/pull/1', ['network:forge'], true],
  ['gh pr view https://elsewhere.test/a/b/pull/1', ['network'], false],
  ['gh pr list -R elsewhere.test/a/b', ['network'], false],
  ['gh pr view --web', ['network:forge'], false],
  ['gh pr view --json a -q env.GH_TOKEN', ['network:forge'], false],
  ['gh api repos/a/b/pulls --paginate', ['network:forge'], true],
  ['gh api --hostname elsewhere.test user', ['network'], false],
  ['gh api https://github.com@elsewhere.test/a', ['network'], false],
  ['gh api repos/a/b/issues -f title=x', ['network:send'], false],
  ['gh api -X get search/issues -f q=x', ['network:forge'], true],
  ['gh api graphql -f query={viewer{login}}', ['network:forge'], true],
  ['gh api graphql -f query=mutation{addStar}', ['network:send'], false],
  ['gh api graphql -F query=@file', ['network:send'], false],
  ['gh api -XDELETE /repos/a/b/', ['forge:delete-repository', 'network'], false],
  ['gh api -XDELETE repos/a/b/git/refs/heads/c', ['forge:delete', 'network'], false],
  ['gh pr merge 7', ['network:send'], false],
  ['gh auth token', ['secrets:token'], false],
  ['glab mr view 7', ['network:forge'], true],
  ['glab api -X DELETE projects/a%2Fb', ['forge:delete-repository', 'network'], false],
])('%s', (command, effects, harmless) => {
  const result = interpretArgv(command);
  expect([result.effects, result.conduct.harmless]).toEqual([effects, harmless]);
});

test("the host of one of the project's remotes is its own forge", () => {
  const files = { '/repo/.git/config': '[remote "origin"]\nurl = git@forge.test:a/b.git' };
  expect(interpretArgv('gh api --hostname forge.test user', { files }).effects).toEqual(['network:forge']);
});

test('uploads name the files that they send', () => {
  expect(interpretArgv('gh gist create .env').files).toEqual(['read .env']);
  expect(interpretArgv('gh api gists -F body=@.env').files).toEqual(['read .env']);
});

test('the pager and aliases come from the configuration', () => {
  const text = "pager: delta -n # wide\neditor:\naliases:\n  drop: repo delete\n  go: '!echo ''a'''\n";
  const world = { env: { HOME: '/h' }, files: { '/h/.config/gh/config.yml': text } };
  expect(interpretArgv('gh pr diff', world).runs).toEqual(['delta -n']);
  expect(interpretArgv('gh drop a/b', world).runs).toEqual(['gh repo delete a/b']);
  expect(interpretArgv('gh go', world).runs).toEqual(["sh: echo 'a'"]);
});
