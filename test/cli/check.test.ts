import { expect, test } from 'vitest';
import { GUARDS } from '../../src/policy/guards/index.ts';
import { workspace } from '../support/workspace.ts';

const DENY_MAKE = '[[rules]]\ndecision = "deny"\ncommand = "make"\nreason = "use \\u001b[2Jjust"\n';

test.each([
  [['ls'], 'allow', 0],
  [['make'], 'delegate', 0],
  [['$(tool)'], 'ask', 3],
  [['git reset --hard'], 'deny', 1],
  [['git', 'reset', '--hard'], 'deny', 1],
  [['echo', '$(git reset --hard)'], 'allow', 0],
])('check %j prints %s and exits %i', async (words, decision, exitCode) => {
  const result = await workspace().guard(['check', '--', ...words]);
  expect([result.stdout.split('\n')[0], result.exitCode]).toEqual([decision, exitCode]);
});

test('check shows the words and the reason as plain text', async () => {
  const { stdout } = await workspace({ 'p.toml': DENY_MAKE }).guard([
    'check',
    '--policy',
    'p.toml',
    '--',
    'ls; make all',
  ]);
  expect(stdout).toBe(
    'deny\n  make all\n    use \\e[2Jjust [deny(make)]\n    instead: do the job in a way that the policy permits\n',
  );
});

test('check --json has reasons and findings', async () => {
  const { stdout } = await workspace().guard(['check', '--json', '--', '$(tool)']);
  expect(JSON.parse(stdout)).toMatchObject({
    decision: 'ask',
    reasons: [{ id: 'dynamic-command', span: { start: 0, end: 7 } }],
    findings: [{ kind: 'dynamic-command' }],
  });
});

test('a faulty policy file gives no decision', async () => {
  const result = await workspace({ '.guard/project.toml': '\nrule = 1' }).guard(['check', '--', 'ls']);
  expect(result).toMatchObject({
    exitCode: 125,
    stdout: '',
    stderr: expect.stringMatching(/project.toml:2: unknown key/),
  });
});

test('check --batch answers in order, by each directory, past bad lines', async () => {
  const { guard } = workspace({ 'strict/.guard/project.toml': DENY_MAKE });
  const long = JSON.stringify({ command: `echo ${'é'.repeat(50_000)}` });
  const lines = ['\ufeff{"command":"make"}', '{', '', '{"command":1}', long, '{"command":"make","cwd":"strict"}'];
  const { stdout, exitCode } = await guard(['check', '--batch'], { input: lines.join('\r\n') });
  const answers = stdout
    .trimEnd()
    .split('\n')
    .map((line) => JSON.parse(line));
  expect(answers.map(({ decision, error }) => error?.slice(0, 6) ?? decision)).toEqual([
    'delegate',
    'line 2',
    'line 4',
    'allow',
    'deny',
  ]);
  expect(exitCode).toBe(2);
});

test('guards lists every guard at the level in force', async () => {
  const { guard } = workspace({ '../home/.config/guard/config.toml': 'guards.git-hard-reset = "off"' });
  const { stdout } = await guard(['guards']);
  expect(stdout.trimEnd().split('\n')).toHaveLength(GUARDS.length);
  expect(stdout).toMatch(/^git-hard-reset +off /m);
  const shown = await guard(['guards', 'show', 'git-hard-reset', '--json']);
  expect(JSON.parse(shown.stdout)).toMatchObject({ level: 'off', defaultLevel: 'deny' });
});

test('guards show prints the examples, and refuses an unknown name', async () => {
  const { guard } = workspace();
  expect((await guard(['guards', 'show', GUARDS[0].id])).stdout).toContain(GUARDS[0].spares[0]);
  expect((await guard(['guards', 'show', 'no-such'])).exitCode).toBe(2);
});
