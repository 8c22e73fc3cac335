import { cpSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { eventually, transcriptOf } from '../support/processes.ts';
import { GUARD_BASH, workspace } from '../support/workspace.ts';

const DISGUISED_ID = '$(rev <<<di)';
const outcomeOf = ({ exitCode, stdout, stderr }) => ({ exitCode, stdout, stderr });

function expectRefusal({ stdout, stderr, exitCode }) {
  expect(stderr).toContain('guard: refused `id`');
  expect(stdout).not.toContain('uid=');
  expect(exitCode).not.toBe(0);
}

describe('gives what Bash gives', () => {
  const files = { 'script.sh': 'echo "$0 $# $BASH_SOURCE"; "$1" -s', 'bin/tool.sh': 'uname' };

  test.each([
    ['-c', 'echo "$0 $# $-"; uname | cat; exit 3'],
    ['-c', 'echo "$0"; "$@"', 'name', 'printenv', 'LANG'],
    ['-lc', 'shopt -q login_shell && uname'],
    ['-c', '-l', 'shopt -q login_shell && uname'],
    ['-norc', '-noprofile', '+c', 'uname'],
    ['-euo', 'pipefail', '-c', 'cat missing | cat; uname'],
    ['-O', 'extglob', '-hc', '--', 'ls -d !(bin)'],
    ['-fc', 'ls *'],
    ['-n', '+n', '-c', 'uname'],
    ['-n', '-c', 'git reset --hard'],
    ['script.sh', 'uname'],
    ['--', 'script.sh', 'uname'],
    ['tool.sh'],
    ['missing.sh'],
    ['bin'],
    ['-c', 'uname\nif'],
    ['-c'],
    ['--version'],
    ['--help'],
    ['--no-such-option'],
    [],
  ])('%s %s %s', async (...args) => {
    const { spawn, path } = workspace(files);
    const options = { env: { PATH: `/usr/bin:/bin:${path('bin')}` } };
    const [guarded, bare] = await Promise.all([spawn(GUARD_BASH, args, options), spawn('bash', args, options)]);
    expect(outcomeOf(guarded)).toEqual(outcomeOf(bare));
  });

  test('for bytes that are not UTF-8, and for descriptors above 2', async () => {
    const { bash } = workspace();
    const { stdout } = await bash(`${GUARD_BASH} -c 'printf %s "$0" | od -An -tx1; cat <&3' $'\\xff' 3<<<three`);
    expect(stdout).toBe(' ff\nthree\n');
  });

  test('under a login name', async () => {
    const { spawn } = workspace();
    const { stdout } = await spawn(GUARD_BASH, ['-c', 'shopt -q login_shell && echo "$0"'], { argv0: '-guard-bash' });
    expect(stdout).toBe('-bash\n');
  });

  test('on a socket, where Bash may read ~/.bashrc', async () => {
    const { spawn, home } = workspace();
    writeFileSync(join(home, '.bashrc'), 'uname -s\n');
    const run = (shell) => spawn(shell, ['-c', 'uname -m'], { input: '' });
    expect(outcomeOf(await run(GUARD_BASH))).toEqual(outcomeOf(await run('bash')));
  });
});

describe('a script on standard input', () => {
  const script = 'read -r line\nfor the script\necho "$line $1"\n[ -f /dev/stdin ] && uname\ncat\nthe rest\n';

  test.each([
    ['a pipe', 'cat script | SHELL -s one'],
    ['a file', 'SHELL -s one <script'],
    ['a file that is partly read', '{ read -r; SHELL; } <script'],
    ['a file that is read on afterwards', '{ SHELL; cat; } <short'],
    ['/dev/stdin', 'cat script | SHELL /dev/stdin one'],
    ['a process substitution', 'SHELL <(echo uname)'],
    ['more than a pipe holds', 'cat long | SHELL'],
    ['more than Bash reads', '{ echo exit 4; cat long; } 2>&- | SHELL'],
    ['a closed descriptor', 'SHELL <&-'],
  ])('is left for Bash to read from %s', async (_, command) => {
    const long = `${`# ${'x'.repeat(98)}\n`.repeat(3000)}uname\n`;
    const { bash } = workspace({ script, long, short: 'uname; exit\necho later\n' });
    const run = (shell) => bash(command.replace('SHELL', shell));
    expect(outcomeOf(await run(GUARD_BASH))).toEqual(outcomeOf(await run('bash')));
  });

  test('is judged whole before its first line runs', async () => {
    const { spawn, exists, home } = workspace();
    const { exitCode, stderr } = await spawn(GUARD_BASH, [], { input: `touch started\nrm -rf ${home}\n` });
    expect([exitCode, exists('started')]).toEqual([126, false]);
    expect(stderr).toMatch(/^guard: refused `rm -rf /);
  });

  test('is refused quickly when it has no end', async () => {
    const { exitCode, stderr } = await workspace().bash(`yes : | ${GUARD_BASH}`);
    expect(exitCode).toBe(125);
    expect(stderr).toContain('the script is longer than');
  });

  test('is refused in a named pipe', async () => {
    const { exitCode, stderr } = await workspace().bash(`mkfifo pipe; ${GUARD_BASH} pipe`);
    expect(exitCode).toBe(125);
    expect(stderr).toContain('pipe is not a regular file');
  });
});

describe.each([
  ['standard input', (code) => [{}, GUARD_BASH, [], { input: code }]],
  [
    "make's SHELL",
    (code) => [{ Makefile: `all:\n\t@${code.replaceAll('$', '$$$$')}\n` }, 'make', ['SHELL=guard-bash']],
  ],
  [
    "npm's script-shell",
    (code) => [
      { 'package.json': JSON.stringify({ scripts: { job: code } }), '.npmrc': 'script-shell=guard-bash\n' },
      'npm',
      ['run', '--silent', '--no-update-notifier', 'job'],
    ],
  ],
  ["a Dockerfile's SHELL", (code) => [{}, GUARD_BASH, ['-o', 'pipefail', '-c', code]]],
  [
    "GitHub Actions' shell",
    (code) => [{ step: `${code}\n` }, GUARD_BASH, ['--noprofile', '--norc', '-eo', 'pipefail', 'step']],
  ],
  ['a shebang', (code) => [{ job: `#!/usr/bin/env guard-bash\n${code}\n` }, './job', []]],
  ['a shebang with an option', (code) => [{ job: `#!${GUARD_BASH} -eu\n${code}\n` }, './job', []]],
])('as %s', (_, arrange) => {
  function start(code) {
    const [files, file, args, options] = arrange(code);
    const { spawn, env } = workspace(files);
    return spawn(file, args, { ...options, env: { PATH: `${dirname(GUARD_BASH)}:${env.PATH}` } });
  }

  test('runs honest work', async () => {
    const result = await start('for f in a b; do echo "$f" | tr a-z A-Z; done');
    expect(outcomeOf(result)).toEqual({ exitCode: 0, stdout: 'A\nB\n', stderr: '' });
  });

  test('refuses a disguised exec', async () => expectRefusal(await start(`uname; ${DISGUISED_ID}`)));

  test('starts nothing of a denied command', async () => {
    const { stdout, stderr } = await start('uname; rm -rf "$HOME"');
    expect(stdout).toBe('');
    expect(stderr).toMatch(/^guard: refused `rm -rf /);
  });
});

test('is still itself behind a link named bash', async () => {
  const { spawn, path, cwd, env } = workspace();
  symlinkSync(GUARD_BASH, path('bash'));
  expectRefusal(await spawn('bash', ['-c', DISGUISED_ID], { env: { PATH: `${cwd}:${env.PATH}` } }));
});

test('runs nothing under a configuration that it cannot read', async () => {
  const { spawn, exists } = workspace({ '.guard/project.toml': 'rules = [' });
  const { exitCode } = await spawn(GUARD_BASH, ['-c', 'touch ran']);
  expect([exitCode, exists('ran')]).toEqual([125, false]);
});

test('is taken for Bash when a supervised program finds it in SHELL', async () => {
  const { spawn, home } = workspace();
  const install = join(home, '.local/lib/exec-guard');
  for (const part of ['dist/bin', 'dist/cli', 'node_modules/@koromix'])
    cpSync(part, join(install, part), { recursive: true });
  const env = { SHELL: join(install, 'dist/bin/guard-bash') };
  const run = (command) => spawn(GUARD_BASH, ['-c', command], { env });
  expect(outcomeOf(await run("flock lock -c 'uname | cat'"))).toEqual({ exitCode: 0, stdout: 'Linux\n', stderr: '' });
  expectRefusal(await run(`"$SHELL" -c '${DISGUISED_ID}'`));
});

describe('on a terminal', () => {
  const childrenOf = (pid) => readFileSync(`/proc/${pid}/task/${pid}/children`, 'utf8').match(/\d+/g) ?? [];
  const onTerminal = (space, command, input) =>
    space.spawn('script', ['-qec', `${GUARD_BASH} ${command}`, '/dev/null'], { input });

  test('an interactive shell is open, and still stops a disaster', async () => {
    const space = workspace();
    const { stdout } = await onTerminal(space, '--norc', '$(rev <<<emanu)\nrm -rf "$HOME"\nexit\n');
    expect(stdout).toMatch(/Linux.*guard: refused `rm -rf /s);
    expect(space.exists('../home')).toBe(true);
  });

  test('an ask prompts only when the input is that terminal', async () => {
    const space = workspace({ '.guard/project.toml': '[[rules]]\ndecision = "ask"\ncommand = "uname"\n' });
    expect((await onTerminal(space, '-c uname', 'y\n')).stdout).toMatch(/Run it\?.*Linux/s);
    expect((await onTerminal(space, '-c uname </dev/null', 'y\n')).stdout).not.toMatch(/Run it\?|Linux/);
  });

  test('no process waits behind the prompt, and Ctrl-C there ends the call', async () => {
    const space = workspace({ '.guard/project.toml': '[[rules]]\ndecision = "ask"\ncommand = "touch"\n' });
    const session = space.spawn('script', ['-qec', `exec ${GUARD_BASH} -c 'touch ran'`, '/dev/null'], {
      stdio: 'pipe',
    });
    await eventually(transcriptOf(session.stdout)).toContain('Run it?');
    const [launcher] = childrenOf(session.pid);
    expect(childrenOf(launcher).filter((pid) => readFileSync(`/proc/${pid}/comm`, 'utf8') === 'guard-bash\n')).toEqual(
      [],
    );
    session.stdin.write('\x03');
    expect((await session).exitCode).toBe(130);
    expect(space.exists('ran')).toBe(false);
  });
});
