import { spawnSync } from 'node:child_process';
import { chmodSync, statSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { GUARD, workspace } from '../support/workspace.ts';

const NOBODY = 65534;
const canMount = spawnSync('unshare', ['--mount', 'true']).status === 0;

function shared(files: Record<string, string> = {}) {
  const space = workspace(files);
  chmodSync(space.root, 0o755);
  chmodSync(space.cwd, 0o777);
  return space;
}

describe.runIf(process.geteuid?.() === 0)('--user', () => {
  test('the command has the ids, groups and names of the account', async () => {
    const space = shared();
    const { stdout } = await space.guard(['run', '--user', 'nobody', '--', 'id -u; id -G; echo $USER $HOME; : >made']);
    expect(stdout).toBe(`${NOBODY}\n${NOBODY}\nnobody /nonexistent\n`);
    expect(statSync(space.path('made')).uid).toBe(NOBODY);
  });

  test('an unknown user runs nothing', async () => {
    const result = await shared().guard(['run', '--user', 'no-such-user', '--', 'echo ran']);
    expect(result).toMatchObject({ exitCode: 125, stdout: '', stderr: expect.stringContaining('no user') });
  });

  test('the sandbox makes nothing for the user that the user could not', async () => {
    const space = shared({ '../home/closed/a': '' });
    const args = ['run', '--user', 'nobody', '--sandbox', '--', `echo a >${space.home}/closed/new; mktemp -u >made`];
    expect((await space.guard(args)).stderr).toContain('Permission denied');
    expect([space.exists('../home/closed/new'), space.exists('made')]).toEqual([false, true]);
  });

  test.runIf(canMount).each([[[]], [['--sandbox']]])('sudo works inside, and is supervised: %j', async (options) => {
    const space = shared({
      '.guard/project.toml': '[[rules]]\ndecision = "deny"\ncommand = "uname"\n',
      Makefile: 'a:\n\t@uname\n',
    });
    space.write('sudoers', 'Defaults !fqdn, !syslog\nroot,nobody ALL=(ALL) NOPASSWD: ALL\n', 0o440);
    // The machine's own sudoers is covered only inside this namespace.
    const script = 'mount --bind sudoers /etc/sudoers && exec sudo env "HOME=$HOME" GUARD_SERVER=off "$@"';
    const guard = [GUARD, 'run', '--user', 'nobody', '--on-ask', 'run', ...options, '--'];
    const { stdout, stderr } = await space.spawn('unshare', [
      ...['--mount', '--propagation', 'private', 'sh', '-c', script, 'sh'],
      ...[...guard, 'id -u; sudo id -u; sudo make -s'],
    ]);
    expect(stdout).toBe(`${NOBODY}\n0\n`);
    expect(stderr).toContain('guard: refused `uname`');
  });
});
