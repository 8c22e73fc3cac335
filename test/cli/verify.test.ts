import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { workspace } from '../support/workspace.ts';

const argvs = (executions) => executions.map(({ argv }) => argv.join(' '));

test('sets the prediction beside the run, and keeps the output of the command off stdout', async () => {
  const { guard } = workspace({ a: 'text\n' });
  const { exitCode, stdout, stderr } = await guard(['verify', '--', 'cat a || cat a; false']);
  expect(stdout).toBe('ran as predicted\n  cat a\npredicted, never ran\n  cat a\n1 predicted, 0 open, 0 unpredicted\n');
  expect([exitCode, stderr]).toEqual([0, 'text\n']);
});

test('lets an unpredicted exec run, names its hole and exits 1', async () => {
  const { guard, exists } = workspace();
  const { exitCode, stdout } = await guard(['verify', '--json', '--', '$(rev <<<hcuot) trace']);
  expect(JSON.parse(stdout).unpredicted).toMatchObject([
    { argv: ['touch', 'trace'], finding: { kind: 'dynamic-command' } },
  ]);
  expect([exitCode, exists('trace')]).toEqual([1, true]);
});

test('does not parse an argument vector again', async () => {
  const { stdout, stderr } = await workspace().guard(['verify', '--json', '--', 'echo', "$(id) 'x"]);
  expect([argvs(JSON.parse(stdout).predicted), stderr]).toEqual([["echo $(id) 'x"], "$(id) 'x\n"]);
});

test.each(['touch trace', '$(rev <<<hcuot) trace'])('does not run what the policy denies: %s', async (command) => {
  const { guard, exists } = workspace({ 'policy.json': '{"rules":[{"decision":"deny","command":"touch"}]}' });
  const { exitCode } = await guard(['verify', '--policy', 'policy.json', '--', command]);
  expect([exitCode, exists('trace')]).toEqual([126, false]);
});

test('answers each line of a batch in order, a faulty one too', async () => {
  const input = '\ufeff{"command":"ls"}\r\n\n{"command":3}\n{"command":"cat b","cwd":"sub"}';
  const { exitCode, stdout } = await workspace({ 'sub/b': '' }).guard(['verify', '--batch'], { input });
  expect(
    stdout
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line)),
  ).toMatchObject([
    { command: 'ls', exitCode: 0 },
    { error: expect.stringContaining('line 3') },
    { command: 'cat b', exitCode: 0 },
  ]);
  expect(exitCode).toBe(2);
});

describe('--analysis', () => {
  const source = 'ls src | xargs wc -l';
  const check = (analysis: string, command = source) =>
    workspace({ 'a.json': analysis, 'src/a.json': '' }).guard(['verify', '--analysis', 'a.json', '--', command]);

  test('accepts the documented example, with a BOM and a comment', async () => {
    const example = /```json\n(.*?)```/s.exec(readFileSync('docs/verify.md', 'utf8'))[1];
    expect((await check(`\ufeff// by hand\r\n${example}`)).stdout).toContain('3 predicted, 0 open, 0 unpredicted');
  });

  test('accepts what explain prints', async () => {
    const { stdout } = await workspace().guard(['explain', '--json', '--', source]);
    expect((await check(stdout)).stdout).toContain('3 predicted, 0 open, 0 unpredicted');
  });

  test('flags a miss that nothing warned of', async () => {
    const { exitCode, stdout } = await check('{"invocations":[{"argv":["ls"]}]}', 'ls; id');
    expect(stdout).toContain('id  silent miss');
    expect(exitCode).toBe(1);
  });

  test.each([
    ['{"invocations":[{"argv":"ls"}]}', 'invocations.0.argv'],
    ['{"invocations":[{"argv":["ls"],"parent":0}]}', 'invocations.0.parent'],
    ['{"version":2,"invocations":[]}', 'version'],
    ['{', 'JSON'],
  ])('names the fault in %s', async (analysis, fault) => {
    const { exitCode, stderr } = await check(analysis);
    expect(stderr).toContain('a.json:');
    expect(stderr).toContain(fault);
    expect(exitCode).toBe(125);
  });
});
