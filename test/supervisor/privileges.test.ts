import { chmodSync, cpSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { compileFixture } from '../support/fixtures.ts';
import { readRecords } from '../support/library.ts';
import { GUARD, workspace } from '../support/workspace.ts';

const execBy = compileFixture('exec-by');
const isRoot = process.getuid() === 0;
const NOBODY = 65534;

// A copy that any user can read, wherever the checkout is.
const install = mkdtempSync(join(tmpdir(), 'guard-install-'));
beforeAll(() => {
  chmodSync(install, 0o755);
  for (const part of ['dist', 'node_modules/@koromix']) cpSync(part, join(install, part), { recursive: true });
});
afterAll(() => rmSync(install, { recursive: true }));

function unprivileged(files = {}) {
  const space = workspace(files);
  for (const directory of [space.root, space.home, space.cwd]) chmodSync(directory, 0o777);
  const user = isRoot ? { uid: NOBODY, gid: NOBODY } : {};
  const run = (source: string) =>
    space.spawn(join(install, 'dist/bin/guard'), ['run', '--report', 'report', '--', source], user);
  return { ...space, run, execs: () => readRecords(space.read('report')).filter(({ type }) => type === 'exec') };
}

test('an unprivileged user is supervised', async () => {
  const { stdout, exitCode } = await unprivileged().run('uname; $(rev <<<di); true');
  expect({ stdout, exitCode }).toEqual({ stdout: 'Linux\n', exitCode: 126 });
});

test('a caller that hides its memory is judged at the exec event', async () => {
  const space = unprivileged({ script: '#!/bin/sh\necho "$1"\n' });
  const { stdout } = await space.run(`${execBy} non-dumpable /usr/bin/uname; ${execBy} non-dumpable ./script word`);
  expect(stdout).toBe('Linux\nword\n');
  expect(space.execs().map(({ path }) => path)).toEqual([execBy, '/usr/bin/uname', execBy, space.path('script')]);
});

test('a program that may be run but not read runs, unless its caller is hidden too', async () => {
  const space = unprivileged();
  cpSync('/usr/bin/uname', space.path('secret'));
  chmodSync(space.path('secret'), 0o111);
  const { stdout, stderr } = await space.run(`./secret; ${execBy} non-dumpable ./secret`);
  expect(stdout).toBe('Linux\n');
  expect(stderr).toMatch(/^guard: refused `.\/secret`.*may not read/);
});

test('the command cannot open the memory of the supervisor or the launcher', async () => {
  const source = 'for pid in $PPID $(grep TracerPid /proc/self/status | cut -f2); do : </proc/$pid/mem; done';
  const { stderr } = await unprivileged().run(source);
  expect(stderr.match(/mem: Permission denied/g)).toHaveLength(2);
});

test.runIf(isRoot)('a setuid program is explained when it fails, and only then', async () => {
  const space = unprivileged();
  for (const name of ['true', 'false']) {
    cpSync(`/usr/bin/${name}`, space.path(name));
    chmodSync(space.path(name), 0o4755);
  }
  const { stderr } = await space.run('./true; ./false');
  expect(stderr).toMatch(/^guard: \S+\/false is setuid[^\n]*\n$/);
});

test.runIf(isRoot)('root without CAP_SYS_PTRACE, as in a container, follows a change of user', async () => {
  const space = workspace();
  const source = `setpriv --reuid ${NOBODY} --regid ${NOBODY} --clear-groups env uname`;
  const guard = [GUARD, 'run', '--mode', 'audit', '--report', 'report', '--', source];
  const { stdout } = await space.spawn('setpriv', ['--bounding-set', '-sys_ptrace,-sys_admin', ...guard]);
  expect(stdout).toBe('Linux\n');
  expect(readRecords(space.read('report')).at(-2)).toMatchObject({ argv: ['uname'], refused: false });
});
