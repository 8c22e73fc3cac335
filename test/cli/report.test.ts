import { expect, test } from 'vitest';
import { END, exec, jsonLines, REFUSED, START } from '../support/reports.ts';
import { workspace } from '../support/workspace.ts';

const REPORT = jsonLines([START, exec(0, ['rm', '100%'], REFUSED), END]);

test('a real run is shown with its lineage through subshells, its exits and its refusal', async () => {
  const space = workspace({ 'job.sh': '#!/bin/bash\n(ls job.sh; :)\nenv false\nexit 3\n' });
  await space.guard(['run', '--report', 'r', '--', './job.sh; $(echo di | rev)']);
  const { stdout, exitCode } = await space.guard(['report', 'r']);
  expect(exitCode).toBe(0);
  expect(stdout).toMatch(/1 exec refused; exit 126.*\n\nrefused: id\n/);
  expect(stdout.slice(stdout.indexOf('├─')).replace(/, [\d.]+ m?s/g, '')).toBe(`├─ ./job.sh  predicted, exit 3
│  ├─ ls job.sh  predicted
│  └─ env false  predicted, became false
│     └─ false  predicted, exit 1
├─ rev  predicted
└─ id  refused
`);
  const start = JSON.parse(space.read('r').split('\n')[0]);
  expect(start.prediction).toContainEqual(expect.objectContaining({ argv: ['ls', 'job.sh'], scope: 'closed' }));
});

test('the end of a thread is not the end of its program', async () => {
  const space = workspace({
    'job.py':
      'import os, threading\nt = threading.Thread(target=id, args=[0]); t.start(); t.join()\nos.system("ls")\nos.kill(os.getpid(), 9)\n',
  });
  await space.guard(['run', '--report', 'r', '--', 'python3', 'job.py']);
  const { stdout } = await space.guard(['report', 'r']);
  expect(stdout).toMatch(/^└─ python3 job.py .*signal 9\n {3}└─ sh -c/m);
});

test('a command that never started is shown with the reason', async () => {
  const space = workspace({ 'policy.toml': '[[rules]]\ndecision = "deny"\ncommand = "ls"\n' });
  await space.guard(['run', '--policy', 'policy.toml', '--report', 'r', '--', 'ls']);
  const { stdout } = await space.guard(['report', '-'], { input: space.read('r') });
  expect(stdout).toMatch(/refused before it started.*\n\nrefused: ls\n/);
});

test('annotations appear only under GitHub Actions, and never inside a document', async () => {
  const space = workspace({ r: REPORT });
  const env = { GITHUB_ACTIONS: 'true' };
  const annotation = '::error title=guard::refused: rm 100%25%0A  why: it is bad [rule]%0A  instead: stop\n';
  expect((await space.guard(['report', 'r'])).stdout).not.toContain('::error');
  expect((await space.guard(['report', 'r'], { env })).stdout).toContain(annotation);
  const { stdout, stderr } = await space.guard(['report', 'r', '--format', 'perfetto'], { env });
  expect(JSON.parse(stdout).traceEvents.at(-1).name).toBe('refused: rm');
  expect(stderr).toBe(annotation);
});

test.each([
  [['missing'], 125, /^guard: cannot read the report missing: ENOENT/],
  [['newer'], 125, /format version 2/],
  [['r', '--output', './r'], 2, /would overwrite the report/],
  [[], 2, /give one file/],
])('report %j fails clearly', async (args, code, message) => {
  const space = workspace({ r: REPORT, newer: jsonLines([{ ...START, version: 2 }]) });
  const { exitCode, stderr } = await space.guard(['report', ...args]);
  expect(exitCode).toBe(code);
  expect(stderr).toMatch(message);
});
