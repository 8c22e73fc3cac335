import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { compileFixture } from '../support/fixtures.ts';
import { GUARD, workspace } from '../support/workspace.ts';

const execBy = compileFixture('exec-by');

async function examine(space, [file, ...args] = [GUARD]) {
  const { stdout, exitCode } = await space.spawn(file, [...args, 'doctor', '--json']);
  const { healthy, checks } = JSON.parse(stdout);
  expect(exitCode).toBe(healthy ? 0 : 1);
  return { healthy, ...Object.fromEntries(checks.map((check) => [check.topic, check])) };
}

test('a working system passes its trial run, and every topic is told', async () => {
  const { stdout, exitCode } = await workspace().guard(['doctor']);
  expect(exitCode).toBe(0);
  expect(stdout).toMatch(/^ok +supervision +in a real run/);
  for (const topic of ['kernel', 'Yama', 'seccomp', 'container', 'configuration'])
    expect(stdout).toMatch(new RegExp(`^ok +${topic} `, 'm'));
  expect(stdout).toMatch(/^warning +wiring .*\n +fix: guard hook RUNTIME install$/m);
});

test.each([
  ['ptrace is forbidden', [execBy, 'without-ptrace'], /cannot use ptrace/, 'seccomp'],
  ['seccomp is refused', [execBy, 'without-seccomp'], /cannot install a seccomp filter/, 'seccomp'],
  ['it is traced', ['strace', '-f', '-o', '/dev/null'], /traced by strace/, 'tracer'],
  ['it runs under guard', [GUARD, 'run', '--'], /not seen/, 'tracer'],
])('the trial fails when %s', async (_, wrapper, cause, topic) => {
  const report = await examine(workspace(), [...wrapper, GUARD]);
  expect(report).toMatchObject({
    healthy: false,
    supervision: { status: 'problem', summary: expect.stringMatching(cause) },
    [topic]: { status: 'problem', fix: expect.any(String) },
  });
});

test('a broken configuration is named, and does not stop the trial', async () => {
  expect(await examine(workspace({ '.guard/project.toml': 'rules = [' }))).toMatchObject({
    supervision: { status: 'ok' },
    configuration: { status: 'problem', summary: expect.stringContaining('project.toml') },
  });
});

test('wiring is current after an install, and a problem once it is edited', async () => {
  const space = workspace();
  await space.guard(['hook', 'claude', 'install']);
  expect((await examine(space)).wiring).toMatchObject({ status: 'ok', summary: 'claude (user): current, supervised' });
  const settings = join(space.home, '.claude/settings.json');
  writeFileSync(settings, readFileSync(settings, 'utf8').replaceAll(GUARD, '/moved/guard'));
  expect((await examine(space)).wiring).toMatchObject({ status: 'problem', fix: 'guard hook claude install' });
});
