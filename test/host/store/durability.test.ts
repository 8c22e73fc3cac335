import { spawnSync } from 'node:child_process';
import { chmodSync, lstatSync, mkdirSync, readdirSync, statSync, symlinkSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { readTrust } from '../../../src/host/controls/trust.ts';
import { readLog } from '../../../src/host/log/read.ts';
import { loadPolicy } from '../../../src/host/policy/load.ts';
import { withLock } from '../../../src/host/store/lock.ts';
import { replaceFile } from '../../../src/host/store/replace-file.ts';
import { GUARDS } from '../../../src/policy/guards/index.ts';
import { isUnderGuard } from '../../../src/supervisor/nested.ts';
import { controlSpace } from '../../support/controls.ts';
import { GUARD } from '../../support/workspace.ts';

const CONFIG = '# mine\nversion = 1\n';
const CALL = '{"tool_name":"Bash","tool_input":{"command":"git reset --hard"}}';

test('50 processes that change the configuration, trust and the log at once lose nothing', async () => {
  const { spawn, env, cwd, path, put, config, text } = controlSpace();
  put(config('config.toml'), CONFIG);
  const ids = GUARDS.slice(0, 50).map(({ id }) => id);
  const script = `mkdir "$1" && "$0" guards disable "$1" && "$0" trust "$1" && echo '${CALL}' | "$0" hook claude run`;
  const results = await Promise.all(ids.map((id) => spawn('sh', ['-c', script, GUARD, id])));

  expect(results.map(({ stderr }) => stderr)).toEqual(Array(50).fill(''));
  expect((await loadPolicy({ cwd, env })).guards).toEqual(Object.fromEntries(ids.map((id) => [id, 'off'])));
  expect(text(config('config.toml'))).toContain(CONFIG);
  expect(readTrust(env).roots).toEqual(ids.map(path).sort());
  expect(new Set(readLog(env).map(({ id }) => id)).size).toBe(50);
}, 180_000);

// A process has one tracer.
test.skipIf(isUnderGuard()).each(['fchmod', 'fsync', '/^rename'])(
  'SIGKILL at %s leaves the old file, and no stale lock',
  async (call) => {
    const { spawn, guard, put, config, text } = controlSpace();
    put(config('config.toml'), CONFIG);
    const strace = ['-o', '/dev/null', '-e', `trace=${call}`, '-e', `inject=${call}:signal=KILL`];
    expect((await spawn('strace', [...strace, GUARD, 'guards', 'disable', 'fs-home'])).signal).toBe('SIGKILL');
    expect(text(config('config.toml'))).toBe(CONFIG);
    expect((await guard(['guards', 'disable', 'fs-home'])).exitCode).toBe(0);
    expect(text(config('config.toml'))).toContain('fs-home = "off"');
  },
);

describe.skipIf(spawnSync('unshare', ['-rm', 'true']).status !== 0)('in a home of its own', () => {
  test.each([
    ['cat /dev/zero >~/filler 2>/dev/null', 'the disk is full'],
    ['mount -o remount,ro ~', 'the file system is read-only'],
  ])('after %s, changes fail clearly, files stay whole and decisions hold', async (mishap, cause) => {
    const script = `
      mount -t tmpfs -o size=256k none ~
      mkdir a b; "$0" trust a >/dev/null; "$0" guards disable fs-home >/dev/null; "$0" run -- true
      stored() { find ~/.config ~/.local -type f ! -name '*.jsonl' -exec cksum {} +; }
      before=$(stored)
      ${mishap}
      "$0" trust b; echo "trust $?"
      "$0" guards disable git-hard-reset; echo "disable $?"
      "$0" run -- echo ran
      "$0" run -- git reset --hard 2>/dev/null; echo "run $?"
      [ "$before" = "$(stored)" ] && ! cat ~/.local/state/guard/log/* | grep -v '}$' && echo whole`;
    const { stdout, stderr } = await controlSpace().spawn('unshare', ['-rm', 'sh', '-c', script, GUARD]);
    expect(stdout).toBe('trust 125\ndisable 125\nran\nrun 126\nwhole\n');
    expect(stderr).toMatch(new RegExp(`^(guard: cannot write \\S+: ${cause}; nothing was changed\n){2}$`));
  });
});

test('a replaced file keeps its mode and the link that leads to it', () => {
  const { path, read } = controlSpace({ 'dotfiles/config': 'old' });
  chmodSync(path('dotfiles/config'), 0o640);
  symlinkSync('dotfiles/config', path('link'));
  replaceFile(path('link'), 'new');
  expect([read('dotfiles/config'), statSync(path('link')).mode & 0o777]).toEqual(['new', 0o640]);
  expect(lstatSync(path('link')).isSymbolicLink()).toBe(true);
  expect(readdirSync(path('dotfiles'))).toEqual(['config']);
});

test('a lock that is never let go of ends in a message', async () => {
  const { env } = controlSpace();
  await expect(withLock(env, () => withLock(env, () => 0, 30))).rejects.toThrow(/another process keeps .*lock locked/);
});

test.each([
  ['{"version":2}', /has format 2, and this guard reads 1; upgrade guard/],
  ['{"version":1,"roots":[],"guards":[null]}', /is damaged/],
  ['{"version":1,"roo', /is damaged/],
])('a trust file of %s stops every run, and is left alone', async (content, message) => {
  const { run, guard, put, state, text, path } = controlSpace();
  put(state('trust.json'), content);
  mkdirSync(path('a'));
  for (const result of [await run('echo ran'), await guard(['trust', 'a'])]) {
    expect(result).toMatchObject({ exitCode: 125, stdout: '', stderr: expect.stringMatching(message) });
  }
  expect(text(state('trust.json'))).toBe(content);
});
