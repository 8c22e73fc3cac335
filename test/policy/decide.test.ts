import { describe, expect, test } from 'vitest';
import { allow, ask, check, deny, recommended } from '../../src/index.ts';
import { exampleProject, PROJECT } from '../support/example-project.ts';

const project = exampleProject();
const withScript = (text) => exampleProject({ [`${PROJECT}/job.sh`]: `#!/bin/sh\n${text}\n` });

test.each([
  ['', 'allow'],
  ['x=1', 'allow'],
  ['rg TODO src | head', 'allow'],
  ['ls absent 2>/dev/null || echo none >&2', 'allow'],
  ['cat src/*.ts', 'allow'],
  ['git add -A && git commit -m "never rm -rf ~"', 'allow'],
  ["find . -name '*.ts' -exec cat {} +", 'allow'],
  ['find . -name .env -exec cat {} +', /delegate|ask/],
  ['find . -type f -exec cat {} +', 'delegate'],
  ['cat ~/.bash_history', 'delegate'],
  ['head -c 512 /dev/sda', 'delegate'],
  ['ls > listing', 'delegate'],
  ['> listing', 'delegate'],
  ['curl https://example.test', 'delegate'],
  ['ssh example.test ls', 'delegate'],
  ['make', 'delegate'],
  ['grep -r token ~', /delegate|ask|deny/],
  ['cat "$(tool)"', /delegate|ask/],
  ['$(tool) x', 'ask'],
  ['ls; fi', 'ask'],
  ['eval "$x"', 'ask'],
  ['rm -rf "$dir"', 'ask'],
  ['rm -rf $X/*', 'deny'],
  ['git push origin +main', 'deny'],
  ['false && rm -rf ~', 'deny'],
])('recommended on %j: %s', (command, decision) => {
  expect(check(command, recommended, project).decision).toMatch(decision);
});

test.each([
  ['rm -rf ~', 'deny'],
  ['rm -rf "$HOME"', 'deny'],
  ['rm -rf "$PWD"', 'deny'],
  ['rm -rf build', 'delegate'],
  ['rg TODO src | head', 'allow'],
])('with no environment, directory or files, %s: %s', (command, decision) => {
  expect(check(command, recommended).decision).toBe(decision);
});

test('a secret is not allowed even when its guard is off', () => {
  const policy = { ...recommended, guards: { 'secrets-env': 'off', 'secrets-credentials': 'off' } } as const;
  for (const command of ['cat .env', 'cat ~/.ssh/id_ed25519']) {
    expect(check(command, policy, project).decision).toBe('delegate');
  }
});

test.each(['allow', 'delegate', 'ask', 'deny'] as const)('the default may be %s', (fallback) => {
  expect(check('make', { default: fallback, rules: [] }, project).decision).toBe(fallback);
});

test('an ask rule outranks a default of deny', () => {
  expect(check('make', { default: 'deny', rules: [ask('make')] }, project).decision).toBe('ask');
});

test('a default of deny asks when an allow rule may match', () => {
  const policy = { default: 'deny', rules: [allow('git status')] } as const;
  expect(check('git "$x"', policy).decision).toBe('ask');
});

describe('in a script that the command runs', () => {
  test.each([
    ['rm -rf ~', 'deny'],
    ['if tool; then rm -rf ~; fi', 'ask'],
    ['if false; then rm -rf ~; fi', 'delegate'],
    ['rm -rf "$(tool)"', 'delegate'],
    ['git rebase main', 'delegate'],
    ['$(tool)', 'delegate'],
    ['deploy', 'deny'],
    ['notify', 'ask'],
    ['tool || notify', 'delegate'],
  ])('%s: %s', (text, decision) => {
    const policy = { ...recommended, rules: [...recommended.rules, deny('deploy'), ask('notify')] };
    expect(check('sh job.sh', policy, withScript(text)).decision).toBe(decision);
  });
});

test.each([
  ['rm -rf "$(tool)"', true],
  ['tool | xargs rm -rf', true],
  ['$(tool)', true],
  ['git rebase main', false],
  ['git rebase "$(tool)"', false],
  ['echo x > "$(tool)/.bashrc"', false],
  ['ssh example.test "rm -rf $(tool)"', false],
  ['ssh example.test "$(tool)"', false],
])('an exec can settle %s: %s', (command, settled) => {
  const { decision, reasons } = check(command, recommended, project);
  expect(decision).toBe('ask');
  expect(reasons.every(({ settledAtExec }) => settledAtExec)).toBe(settled);
});

test.each([
  [{ default: 'block', rules: [] }, /default must be one of .* not 'block'/],
  [{ default: 'ask', rules: [{ command: 'ls' }] }, /rule decision/],
  [{ default: 'ask', rules: [{ ...allow('rm'), arg: ['build'] }] }, /rule key .* not 'arg'/],
  [{ ...recommended, guards: { 'no-such': 'deny' } }, /unknown guard/],
  [{ ...recommended, guards: { 'git-hard-reset': true } }, /level for git-hard-reset/],
])('the policy %j is rejected', (policy, message) => {
  expect(() => check('ls', policy)).toThrow(message);
});
