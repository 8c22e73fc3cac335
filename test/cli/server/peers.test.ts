import { cpSync } from 'node:fs';
import { expect, onTestFinished, test } from 'vitest';
import { compileFixture } from '../../support/fixtures.ts';
import { eventually, transcriptOf } from '../../support/processes.ts';
import { DISASTER, HOOK, PRINT_TRACER, serverSpace } from '../../support/server.ts';
import { GUARD, GUARD_BASH } from '../../support/workspace.ts';

const execBy = compileFixture('exec-by');

test.for([
  ['mount namespace', ['unshare', '-m']],
  ['user namespace', ['unshare', '-r']],
  ['pid namespace', ['unshare', '-pf', '--mount-proc']],
  ['network namespace', ['unshare', '-n']],
  ['group', ['setpriv', '--regid', '65534', '--clear-groups']],
  ['set of capabilities', ['setpriv', '--bounding-set', '-dac_override']],
  ['no_new_privs state', ['setpriv', '--no-new-privs']],
  ['seccomp filter', [execBy, 'without-vm-readv']],
  ['umask', ['sh', '-c', 'umask 071; exec "$@"', 'sh']],
] as const)('a caller with another %s gets a supervisor of its own', async ([what, [file, ...args]], { skip }) => {
  const space = serverSpace();
  skip(what === 'set of capabilities' && process.getuid() !== 0, 'no capability to lose');
  skip((await space.spawn(file, [...args, '/bin/true'])).failed, 'not permitted here');
  const worker = await space.startWorker();
  expect(await space.tracer(file, ...args)).not.toBe(worker);
  expect(await space.tracer()).toBe(worker);
});

test('a supervised command is not served, and cannot leave a server behind', async () => {
  const connect = `import os, socket, sys
os.chdir(sys.argv[1])
client = socket.socket(socket.AF_UNIX)
client.connect("0")
print(client.recv(1), client.recv(1))`;
  const space = serverSpace({ 'connect.py': connect });
  const worker = await space.startWorker();
  const supervised = (source: string) => space.run(source, { env: { GUARD_SERVER: 'off' } });
  space.write('inner.py', `import os, sys\ndel os.environ["GUARD_SERVER"]\nos.execv(sys.argv[1], sys.argv[1:])`);

  expect((await supervised(`python3 connect.py ${space.directory}`)).stdout).toBe("b'\\x00' b''\n");
  const nested = await supervised(`${PRINT_TRACER}; python3 inner.py ${GUARD_BASH} -c '${PRINT_TRACER}'`);
  const [outer, inner] = nested.stdout.split('\n');
  expect(inner).toBe(outer);
  expect((await supervised(`python3 inner.py ${GUARD} serve`)).exitCode).not.toBe(0);
  expect(await space.workers()).toEqual([worker]);
});

async function withMockWorker(wrapper: string[], ending: 'crash' | 'hang') {
  const space = serverSpace();
  cpSync(new URL('mock-worker.py', import.meta.url), space.path('mock.py'));
  const [file = '', ...args] = [...wrapper, 'python3', 'mock.py', space.directory, ending];
  const mock = space.spawn(file, args);
  onTestFinished(() => void mock.kill('SIGKILL'));
  await eventually(transcriptOf(mock.stdout)).toBe('listening\n');
  return { space, mock };
}

test.each([
  ['supervised', [GUARD, 'run', '--']],
  ['confined', ['setpriv', '--no-new-privs']],
])('a listener that is %s is told nothing, and the call is answered', async (_kind, wrapper) => {
  const { space, mock } = await withMockWorker(wrapper, 'crash');
  expect((await space.guard(HOOK, { input: DISASTER })).stdout).toContain('"deny"');
  expect((await mock).stdout).toBe('listening\ndistrusted\n');
});

test.each(['crash', 'hang'] as const)(
  'a hook is answered after a %s of the worker that read its input',
  async (ending) => {
    const { space, mock } = await withMockWorker([], ending);
    const { stdout, exitCode } = await space.guard(HOOK, { input: DISASTER.padEnd(200_000) });
    expect({ stdout, exitCode }).toEqual({ stdout: expect.stringContaining('fs-home'), exitCode: 0 });
    expect((await mock).stdout).toBe('listening\ntrusted\n');
  },
);

test('so is one whose input was a file, which the launcher sent unasked', async () => {
  const { space } = await withMockWorker([], 'crash');
  space.write('call.json', DISASTER);
  const { stdout } = await space.spawn('sh', ['-c', '"$@" <call.json', 'sh', GUARD, ...HOOK]);
  expect(stdout).toContain('fs-home');
});

test.each([
  ['is all there', '"$@" <call.json'],
  ['comes in two parts', '{ head -c 9 call.json; sleep 0.3; tail -c +10 call.json; } | { sleep 0.1; "$@"; }'],
  [
    'is longer than one read',
    `{ cat call.json; head -c 200000 /dev/zero | tr '\\0' ' '; } >long.json; "$@" <long.json`,
  ],
])("a worker gets the whole of a hook's input that %s", async (_how, script) => {
  const space = serverSpace({ 'call.json': DISASTER });
  await space.startWorker();
  expect((await space.spawn('sh', ['-c', script, 'sh', GUARD, ...HOOK])).stdout).toContain('fs-home');
});

test('check --batch is taken over too', async () => {
  const { space } = await withMockWorker([], 'crash');
  const { stdout } = await space.guard(['check', '--batch'], { input: '{"command":"ls"}\n' });
  expect(JSON.parse(stdout).decision).toBe('allow');
});

test('a run is taken over, and the process that was forked for it runs nothing', async () => {
  const { space } = await withMockWorker([], 'crash');
  const { stdout, exitCode } = await space.run('cat /proc/$PPID/task/$PPID/children | wc -w; exit 3', { input: '' });
  // The launcher's children are the new supervisor and Bash.
  expect({ stdout, exitCode }).toEqual({ stdout: '2\n', exitCode: 3 });
});
