import { describe, expect, test } from 'vitest';
import { allow, ask, check, deny, type Policy } from '../../../src/index.ts';
import { exampleProject, HOME, PROJECT } from '../../support/example-project.ts';
import { ELF } from '../../support/memory-fs.ts';

const project = exampleProject({
  [`${PROJECT}/ls`]: ELF,
  [`${PROJECT}/gradlew`]: '#!/bin/sh\nls\n',
  [`${PROJECT}/vault/plan.txt`]: '',
  [`${PROJECT}/shortcut`]: { link: 'vault' },
  [`${PROJECT}/build/escape`]: { link: `${HOME}/Documents` },
  [`${PROJECT}/package.json`]: '{"scripts":{"test":"vitest run"}}',
});

describe('a policy of a default and rules', () => {
  const policy: Policy = {
    default: 'ask',
    rules: [
      allow('git status|log|diff'),
      deny('git push', { options: ['-f', '--force-with-lease'], reason: 'No force pushes' }),
      deny('rm', { options: ['-r'], args: ['/', '/*', '~', '~/*'] }),
      ask({ effects: ['network', 'exec:arbitrary'] }),
      ask({ writes: ['..', '../**', '~/**'] }),
    ],
  };
  const rows = [
    ['git status && git log -3', 'allow'],
    ['git commit -m x', 'ask'],
    ['ls', 'ask'],
    ['git push --force-with-lease origin topic', 'deny'],
    ['git -C src push -uf', 'deny'],
    ['rm -R ~/Documents', 'deny'],
    ['rm --recursive /*', 'deny'],
    ['rm -r "$dir"', 'ask'],
    ['git diff > ../changes', 'ask'],
  ];

  test.each(rows)('%s: %s', (command, decision) => {
    expect(check(command, policy, project).decision).toBe(decision);
    expect(check(command, policy).decision).toBe(decision);
    expect(check(command, { ...policy, rules: policy.rules.toReversed() }, project).decision).toBe(decision);
    expect(check(command, JSON.parse(JSON.stringify(policy)), project).decision).toBe(decision);
  });

  test('gives the reason with the span of the offending command', () => {
    const [reason] = check('git status; git push --force-with-lease', policy, project).reasons;
    expect(reason).toMatchObject({ decision: 'deny', message: 'No force pushes', span: { start: 12, end: 39 } });
  });
});

test.each([
  [deny('git push', { options: ['--tags'] }), 'git push origin --tag', 'deny'],
  [deny('git push', { options: ['--tags'] }), 'git push origin "$x"', 'ask'],
  [deny('git push', { options: ['--tags'] }), 'git push origin "topic/$x"', 'delegate'],
  [deny('git commit', { options: ['--no-verify'] }), 'git commit -anm x', 'deny'],
  [deny('git commit', { options: ['-n'] }), 'git commit -m -n', 'delegate'],
  [deny('git stash'), 'git "$x"', 'ask'],
  [deny('rm -rf'), 'rm -f --recursive build', 'deny'],
  [deny('rm -rf'), 'rm -r build', 'delegate'],
  [deny('npm i'), 'npm install left-pad', 'deny'],
  [deny('find', { options: ['-delete'] }), 'find build -delete', 'deny'],
  [deny('deploy', { options: ['--env=prod*'] }), './deploy --env=production', 'deny'],
  [deny('deploy', { options: ['--env=prod*'] }), './deploy --env=staging', 'delegate'],
  [deny('deploy now'), 'sudo env A=1 bash -c "deploy now"', 'deny'],
  [deny('deploy'), 'echo deploy', 'delegate'],
  [deny('git checkout', { args: ['release/*'] }), 'git checkout release/1', 'deny'],
  [deny({ reads: ['vault/**'] }), 'cd src && cat ../vault/plan.txt', 'deny'],
  [deny({ reads: ['vault/**'] }), 'cat < shortcut/plan.txt', 'deny'],
  [deny({ reads: ['vault/**'] }), 'grep -r x .', 'deny'],
  [deny({ reads: ['absent/**'] }), 'grep -r x .', 'delegate'],
  [deny({ reads: ['vault/**'] }), 'ls vault', 'delegate'],
  [deny({ writes: ['**/*.lock'] }), 'echo x >> src/a.lock', 'deny'],
  [ask({ writes: ['../**'] }), 'touch src/a 2>/dev/null', 'delegate'],
  [ask({ writes: ['../**'] }), 'touch /opt/a', 'ask'],
  [ask({ writes: ['../**'] }), 'touch build/escape/a', 'ask'],
  [ask({ effects: ['network'] }), 'curl https://example.test', 'ask'],

  [allow('ls'), 'ls -l 2>/dev/null', 'allow'],
  [allow('ls'), './ls', 'delegate'],
  [allow('ls'), 'PATH=.:$PATH ls', 'delegate'],
  [allow('ls'), 'LD_PRELOAD=x.so ls', 'delegate'],
  [allow('ls'), 'ls > listing', 'delegate'],
  [allow('ls', { writes: ['build/**'] }), 'ls > build/listing', 'allow'],
  [allow('env'), 'env touch a', 'delegate'],
  [allow('./gradlew'), './gradlew', 'allow'],
  [allow('./gradlew'), 'cd src; ./gradlew', 'delegate'],
  [allow('npm test'), 'npm test', 'allow'],
  [allow('rm', { args: ['build/**'] }), 'rm build/out.js build/*.map', 'allow'],
  [allow('rm', { args: ['build/**'] }), 'rm build/out.js README.md', 'delegate'],
  [allow('rm', { args: ['build/**'] }), 'rm build/../README.md', 'delegate'],
  [allow('rm', { args: ['build/**'] }), 'rm build/escape/notes.txt', 'delegate'],
  [allow('rm', { args: ['src/a.ts'] }), 'rm src/*.ts', 'delegate'],
  [allow('git reset'), 'git reset --hard', 'deny'],
])('%j on %s: %s', (rule, command, decision) => {
  expect(check(command, { default: 'delegate', rules: [rule] }, project).decision).toBe(decision);
});
