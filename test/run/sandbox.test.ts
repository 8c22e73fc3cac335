import { existsSync, readFileSync, symlinkSync } from 'node:fs';
import { type AddressInfo, createServer } from 'node:net';
import { expect, onTestFinished, test } from 'vitest';
import { runIn } from '../support/library.ts';
import { GUARD, GUARD_BASH, workspace } from '../support/workspace.ts';

/** Tries each line, and prints what came of it. The analysis sees none of them. */
const TRY = `import os, shutil, socket, sys
os.chdir(os.environ["HOME"])
for line in open(sys.argv[1]):
    try: exec(line); print("ok")
    except OSError: print("no")
`;

function sandbox(inHome: Record<string, string> = {}) {
  const space = workspace({ 'try.py': TRY });
  for (const [name, text] of Object.entries(inHome)) space.write(`../home/${name}`, text);
  const confined = (source: string, ...options: string[]) =>
    space.guard(['run', '--sandbox', '--on-ask', 'run', ...options, '--', source]);
  const attempt = async (lines: Record<string, 'ok' | 'no'>, ...options: string[]) => {
    space.write('lines', Object.keys(lines).join('\n'));
    const results = String((await confined('python3 try.py "$PWD/lines"', ...options)).stdout).split('\n');
    expect(Object.fromEntries(Object.keys(lines).map((line, index) => [line, results[index]]))).toEqual(lines);
  };
  return { ...space, confined, attempt };
}

test('a script writes in the project, temp and caches, and nowhere else', async () => {
  const space = sandbox({ 'decoy/file': 'kept' });
  await space.attempt({
    'shutil.rmtree("decoy")': 'no',
    'open("decoy/file", "w")': 'no',
    'os.truncate("decoy/file", 0)': 'no',
    'os.rename("decoy/file", "../project/taken")': 'no',
    'os.link("decoy/file", "../project/linked")': 'no',
    'open(".bashrc", "a")': 'no',
    'open("decoy/file").read()': 'ok',
    'os.mkdir("../project/a"); open("../project/b", "w"); os.rename("../project/b", "../project/a/b")': 'ok',
    'import tempfile; tempfile.NamedTemporaryFile()': 'ok',
    'open(".cache/x", "w"); open("/dev/null", "w"); os.openpty()': 'ok',
  });
  expect(space.read('../home/decoy/file')).toBe('kept');
});

test("guard's state and hook wiring stay closed in an allowed tree, present or not", async () => {
  const space = sandbox({ '.claude/settings.json': '{}', '.claude/notes/a': '', 'dotfiles/codex/hooks.json': '{}' });
  symlinkSync('dotfiles/codex', `${space.home}/.codex`);
  await space.attempt(
    {
      'open(".claude/notes/b", "w")': 'ok',
      'open(".claude/settings.json", "w")': 'no',
      'os.rename(".claude", ".other")': 'no',
      'open("dotfiles/codex/hooks.json", "w")': 'no',
      'os.remove(".codex")': 'no',
      'os.mkdir(".cursor")': 'no',
      'os.makedirs(".local/state/guard", exist_ok=True); open(".local/state/guard/nap.json", "w")': 'no',
      'os.makedirs(".config/guard")': 'no',
    },
    '--allow-write',
    '~',
  );
});

test("a project's wiring is sealed once it holds guard's hook", async () => {
  const space = sandbox();
  space.write('src/a', '');
  await space.guard(['hook', 'claude', 'install', '--project']);
  const [file] = ['settings.json', 'settings.local.json'].filter((name) => space.exists(`.claude/${name}`));
  await space.attempt({ [`open("../project/.claude/${file}", "w")`]: 'no', 'open("../project/src/b", "w")': 'ok' });
});

test('credentials are unreadable, except to their own program or when allowed', async () => {
  const space = sandbox({ '.ssh/id_ed25519': 'decoy', '.ssh/known_hosts': '', '.aws/credentials': 'decoy' });
  const [key, aws] = ['open(".ssh/id_ed25519")', 'open(".aws/credentials")'];
  await space.attempt({ [key]: 'no', [aws]: 'no', 'open(".ssh/known_hosts")': 'ok' });
  await space.attempt({ [key]: 'no', [aws]: 'ok' }, '--allow-read', '~/.aws');
  await space.attempt({ [key]: 'no', [aws]: 'ok' }, '--allow-write', '~/.aws');
  await space.attempt({ [key]: 'no', [aws]: 'no' }, '--allow-write', '~');
  const hiddenFrom = async (source: string) =>
    JSON.parse(String((await space.guard(['explain', '--json', '--sandbox', '--', source])).stdout)).sandbox.hidden;
  expect(await hiddenFrom('git push')).toEqual([`${space.home}/.aws/credentials`]);
  expect(await hiddenFrom('aws s3 ls')).toEqual([`${space.home}/.ssh/id_ed25519`]);
  expect(await hiddenFrom('git commit -m x')).toHaveLength(2);
});

test.each([
  ['cp try.py ~/out/', 'out/try.py'],
  ['echo a >~/new.txt', 'new.txt'],
  ['cp try.py ~/', 'try.py'],
  ['mkdir -p ~/a/b && touch ~/a/b/c', 'a/b/c'],
  ['for f in *.py; do cp "$f" ~/out/"$f.bak"; done', 'out/try.py.bak'],
  [
    'git init -q && git -c user.name=a -c user.email=a commit -qm a --allow-empty && git worktree add -q ~/out/t && git worktree remove ~/out/t && git init -q --bare ~/r.git && git push -q ~/r.git HEAD:x',
    'r.git/refs/heads/x',
  ],
  ['sed -i s/a/b/ ~/out/old && mv ~/out/old ~/out/new', 'out/new'],
])('the predicted write of `%s` works', async (source, made) => {
  const space = sandbox({ 'out/old': 'a' });
  expect(await space.confined(source)).toMatchObject({ exitCode: 0, stderr: '' });
  expect(existsSync(`${space.home}/${made}`)).toBe(true);
});

test.each(['python3 -c "import shutil; shutil.rmtree(\'../home/out/tree\')"', './clean.sh'])(
  '`%s` cannot delete a tree outside',
  async (source) => {
    const space = sandbox({ 'out/tree/file': 'kept' });
    space.write('clean.sh', '#!/bin/sh\nrm -rf ../home/out/tree\n');
    expect((await space.confined(source)).stderr).toContain('Permission denied');
    expect(space.read('../home/out/tree/file')).toBe('kept');
  },
);

test('a redirection opens one file, and one that never happens leaves none', async () => {
  const space = sandbox({ 'out/old': 'kept' });
  space.write('lines', 'os.remove("out/old")');
  await space.confined('python3 try.py "$PWD/lines" >~/out/log; grep -q x /dev/null && echo >~/out/never');
  expect(space.read('../home/out/log')).toBe('no\n');
  expect(space.exists('../home/out/never')).toBe(false);
});

test('/dev/stdout works when it is a file outside', async () => {
  const space = sandbox();
  await space.bash(`${GUARD} run --sandbox -- 'echo a >/dev/stdout' >~/log`);
  expect(space.read('../home/log')).toBe('a\n');
});

test('TCP follows the prediction and the options', async () => {
  const server = createServer((socket) => socket.destroy());
  await new Promise<void>((resolve) => server.listen(0, '127.0.0.1', resolve));
  onTestFinished(() => void server.close());
  const { port } = server.address() as AddressInfo;
  const space = sandbox();
  const connect = `socket.create_connection(("127.0.0.1", ${port}))`;
  await space.attempt({ [connect]: 'ok' });
  await space.attempt({ [connect]: 'no', 'socket.socket().bind(("127.0.0.1", 0))': 'no' }, '--no-net');
  expect((await space.confined(`: </dev/tcp/127.0.0.1/${port}`)).exitCode).toBe(0);
  expect((await space.guard(['explain', '--sandbox', '--', 'ls'])).stdout).toMatch(/TCP +off/);
  expect((await space.guard(['explain', '--allow-net', '--', 'ls'])).stdout).toMatch(/TCP +on/);
});

test('configuration, the hook shell, the library and a warm server all turn it on', async () => {
  const space = sandbox({ 'decoy/file': '' });
  space.write('lines', 'open("decoy/file", "w")');
  const source = 'python3 try.py "$PWD/lines"';
  const warm = { env: { GUARD_SERVER: '' } };
  onTestFinished(async () => void (await space.guard(['serve', 'stop'], warm)));
  for (const [shell, expected] of [
    ['-sandbox', 'no'],
    ['', 'ok'],
    ['-sandbox', 'no'],
  ]) {
    expect((await space.spawn(GUARD_BASH + shell, ['-c', source], warm)).stdout).toBe(`${expected}\n`);
  }
  expect((await runIn(space, source, { sandbox: true })).stdout).toBe('no');
  space.write('.guard/project.toml', '[sandbox]\nenabled = true\n');
  expect((await space.run(source)).stdout).toBe('no\n');
  space.write('../home/.config/guard/config.toml', '[sandbox]\nallow-write = ["~/decoy"]\n');
  expect((await space.run(source)).stdout).toBe('ok\n');
  space.write('.guard/project.toml', '[sandbox]\nallow-write = ["/"]\n');
  expect((await space.run(source)).stderr).toContain('cannot widen the sandbox');
});

test('hook install --sandbox names the sandboxed shell, and uninstall takes it away', async () => {
  const space = sandbox();
  const settings = `${space.home}/.claude/settings.json`;
  await space.guard(['hook', 'claude', 'install', '--sandbox']);
  expect(readFileSync(settings, 'utf8')).toContain('/guard-bash-sandbox"');
  expect((await space.guard(['hook', 'claude', 'status'])).stdout).toMatch(/current.*in the sandbox/s);
  await space.guard(['hook', 'claude', 'uninstall']);
  expect(existsSync(settings)).toBe(false);
});

test('without Landlock nothing runs', async () => {
  const space = sandbox();
  // A filter that answers landlock_create_ruleset with ENOSYS, as a kernel before 5.13 does.
  const hide = `import ctypes, os, struct, sys
code = ctypes.create_string_buffer(struct.pack("HBBI" * 4, 0x20,0,0,0, 0x15,0,1,444, 6,0,0,0x50026, 6,0,0,0x7fff0000))
prctl = ctypes.CDLL(None).prctl
prctl(38, 1, 0, 0, 0); prctl(22, 2, struct.pack("HP", 4, ctypes.addressof(code)))
os.execv(sys.argv[1], sys.argv[1:])`;
  const result = await space.spawn('python3', ['-c', hide, GUARD, 'run', '--sandbox', '--', ': >ran']);
  expect(result).toMatchObject({ exitCode: 125, stderr: expect.stringContaining('needs Landlock') });
  expect(space.exists('ran')).toBe(false);
});
