import { describe, expect, test } from 'vitest';
import { deny } from '../../src/policy/policy.ts';
import { compileFixture, PREBUILT_FIXTURES } from '../support/fixtures.ts';
import { runIn } from '../support/library.ts';
import { workspace } from '../support/workspace.ts';

const execBy = compileFixture('exec-by');
const doNothing = compileFixture('do-nothing');
const policy = { default: 'delegate', rules: [deny('touch')] };
const isX64 = process.arch === 'x64';
const WAYS = [
  'thread',
  'vfork',
  'posix_spawn',
  'execveat',
  'fexecve',
  'dev-fd',
  'untraced-child',
  ...(isX64 ? ['i386'] : []),
];

const CALLERS = [
  ...WAYS.map((way) => [way, `${execBy} ${way}`]),
  ...(PREBUILT_FIXTURES ? ['plain', 'execveat', 'untraced-child'] : []).map((way) => [
    `32-bit arm, ${way}`,
    `${PREBUILT_FIXTURES}/exec-by-arm32 ${way}`,
  ]),
];

describe.each(CALLERS)('an exec by %s', (_way, caller) => {
  test('is seen', async () => {
    const { stdout, execs } = await runIn(workspace(), `${caller} /usr/bin/printf é`, { policy });
    expect(stdout).toBe('é');
    expect(execs.slice(1)).toMatchObject([{ path: '/usr/bin/printf', argv: ['/usr/bin/printf', 'é'], refused: false }]);
  });

  test('is refused with EPERM', async () => {
    const space = workspace();
    const { stderr, execs } = await runIn(space, `${caller} /usr/bin/touch trace`, { policy });
    expect(stderr).toBe('exec: Operation not permitted');
    expect(execs.at(-1)).toMatchObject({ status: 'denied', refused: true });
    expect(space.exists('trace')).toBe(false);
  });
});

test.runIf(isX64)('an x32 exec is refused, whether or not the kernel has that ABI', async () => {
  const { stderr } = await runIn(workspace(), `${execBy} x32 /usr/bin/touch trace`, { policy });
  expect(stderr).toBe('exec: Operation not permitted');
});

test.each(['execveat', 'fexecve', 'memfd'])('a script runs by %s', async (way) => {
  const { stdout, execs } = await runIn(
    workspace({ script: '#!/bin/sh\necho "$1"\n' }),
    `${execBy} ${way} ./script word`,
  );
  expect(stdout).toBe('word');
  expect(execs[1].argv).toEqual(['./script', 'word']);
});

test('a program in a memfd is judged by a path that reads it', async () => {
  const { stdout, execs } = await runIn(workspace(), `${execBy} memfd /usr/bin/printf word`);
  expect(stdout).toBe('word');
  expect(execs[1].path).toBe(`/proc/${execs[1].pid}/fd/3`);
});

test("/proc/self/exe is the caller's program, not the supervisor's", async () => {
  const { execs } = await runIn(workspace(), `${execBy} plain /proc/self/exe plain /usr/bin/true`);
  expect(execs.map(({ path }) => path)).toEqual([execBy, execBy, '/usr/bin/true']);
});

test('an exec with no argv runs', async () => {
  expect(await runIn(workspace(), `${execBy} empty-argv /usr/bin/true`)).toMatchObject({ exitCode: 0, refused: 0 });
});

test('a tracee cannot install a filter that would outrank the supervisor', async () => {
  const { stderr } = await runIn(workspace(), `${execBy} notifying-filter`);
  expect(stderr).toBe('seccomp: Device or resource busy');
});

test('records name the process and its parent, not threads', async () => {
  const { stdout, execs } = await runIn(workspace(), `${execBy} thread /usr/bin/readlink /proc/self; echo $$`);
  const [pid, ppid] = stdout.split('\n').map(Number);
  expect(execs).toMatchObject([
    { pid, ppid },
    { pid, ppid },
  ]);
});

test('a program in a chroot is found in that root', async ({ skip }) => {
  const space = workspace({ 'enter.sh': '#!/bin/sh\nexec unshare -r --root jail /link\n' });
  skip((await space.bash('unshare -r --root / true')).failed, 'no user namespaces, or no chroot');
  await space.bash(`mkdir jail; cp ${doNothing} jail/program; ln -s /program jail/link`);
  const { exitCode, execs } = await runIn(space, `${execBy} plain ./enter.sh`, { mode: 'audit' });
  expect(exitCode).toBe(0);
  expect(execs.at(-1).path).toBe(space.path('jail/program'));
});
