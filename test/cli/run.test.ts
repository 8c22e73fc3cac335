import { statSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { readRecords } from '../support/library.ts';
import { workspace } from '../support/workspace.ts';

describe('a refused exec', () => {
  test('gets EPERM and one line, in order', async () => {
    const { stdout, stderr, exitCode } = await workspace({ file: '' }).run(
      'ls; echo before >&2; $(rev <<<di); echo after >&2',
    );
    expect(stdout).toBe('file\n');
    expect(stderr.split('\n')).toEqual([
      'before',
      expect.stringMatching(/^guard: refused `id` \(unpredicted\): .+\. Instead: .+\.$/),
      'bash: line 1: /usr/bin/id: Operation not permitted',
      'after',
      '',
    ]);
    expect(exitCode).toBe(126);
  });

  test("leaves a failure of the command's own as the exit code", async () => {
    expect((await workspace().run('$(rev <<<di); exit 3')).exitCode).toBe(3);
  });

  test('cannot write to the terminal through its arguments', async () => {
    const { stderr } = await workspace().run("$(rev <<<di) $'\\e[2J\\nguard: fine'");
    expect(stderr).toContain("`id $'\\e[2J\\nguard: fine'`");
    expect(stderr).not.toContain('\x1b');
  });
});

describe('several words', () => {
  test('are never parsed again', async () => {
    const { stdout } = await workspace().guard(['run', 'printf', '%s|', '$(id)', '*', '', '--help']);
    expect(stdout).toBe('$(id)|*||--help|');
  });

  test.each([
    ['no-such-program', 127, 'guard: no-such-program: command not found\n'],
    ['./missing', 127, 'guard: cannot run the program: No such file or directory\n'],
    ['./data', 126, 'guard: cannot run the program: Permission denied\n'],
    ['./headless', 4, ''],
  ])('%s exits %i', async (program, exitCode, stderr) => {
    const space = workspace({ data: '' });
    space.write('headless', 'uname; exit 4\n', 0o755);
    expect(await space.guard(['run', '--', program, 'x'])).toMatchObject({ exitCode, stderr });
  });
});

test('the Bash that runs the source is not taken from PATH, nor is Node', async () => {
  const planted = '#!/bin/sh\necho planted\n';
  const space = workspace({ bash: planted, node: planted });
  expect((await space.run('echo real', { env: { PATH: `.:${space.cwd}:/usr/bin` } })).stdout).toBe('real\n');
});

describe('--report', () => {
  test('has the start, each exec and the end', async () => {
    const space = workspace({ a: '' });
    const { exitCode } = await space.guard([
      'run',
      '--mode=audit',
      '--report',
      'report',
      '--',
      'cat a; $(echo di | rev)',
    ]);
    const records = readRecords(space.read('report'));
    expect(exitCode).toBe(0);
    expect(records[0]).toMatchObject({ type: 'start', version: 1, findings: [{ kind: 'dynamic-command' }] });
    expect(records.slice(1)).toMatchObject([
      { type: 'exec', path: '/usr/bin/cat', argv: ['cat', 'a'], cwd: space.cwd, status: 'predicted', refused: false },
      { argv: ['rev'] },
      { argv: ['id'], status: 'unpredicted', refused: false },
      { type: 'end', exitCode: 0, refused: 0 },
    ]);
  });

  test('is private and masks secrets, in a file that existed too', async () => {
    const space = workspace({ report: 'old' });
    const source = 'DB_PASS=opensesame; /bin/true --password=hunter2 "$DEPLOY_TOKEN" "$DB_PASS"';
    await space.guard(['run', '--report', 'report', '--', source], { env: { DEPLOY_TOKEN: 'plainlooking' } });
    expect(space.read('report')).not.toMatch(/hunter2|plainlooking|opensesame|old/);
    expect(statSync(space.path('report')).mode & 0o777).toBe(0o600);
  });

  test('that cannot be written stops the run', async () => {
    const space = workspace();
    const { exitCode, stderr } = await space.guard(['run', '--report', 'no/such/report', '--', ': >trace']);
    expect({ exitCode, ran: space.exists('trace') }).toEqual({ exitCode: 125, ran: false });
    expect(stderr).toMatch(/^guard: cannot write the report: .*no\/such\/report/);
  });
});
