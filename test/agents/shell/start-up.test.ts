import { copyFileSync, mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { GUARD_BASH, workspace } from '../../support/workspace.ts';

const UNDER_CLAUDE = { CLAUDECODE: '1', CLAUDE_CODE_SHELL: GUARD_BASH };
const quote = (text) => `'${text.replaceAll("'", `'"'"'`)}'`;
const succeeds = (stdout) => ({ exitCode: 0, stdout, stderr: '' });
const refusalsIn = ({ stderr }) => [...stderr.matchAll(/^guard: refused `(.*?)` \(/gm)].map(([, command]) => command);

function withHome(files) {
  const space = workspace({ 'a.txt': 'hello\n', '.env': 'API_KEY=decoy\n', 'sub/b.txt': '' });
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(join(space.home, name)), { recursive: true });
    writeFileSync(join(space.home, name), text, { mode: 0o755 });
  }
  return space;
}

describe.each([
  ['a login profile', '.bash_profile', (command) => [['-lc', command], {}]],
  ['BASH_ENV', 'env.sh', (command) => [['-c', command], { BASH_ENV: '$HOME/env.sh' }]],
])('%s', (_, name, arrange) => {
  const HOLES = 'SYSTEM=$($(rev <<<emanu)); eval "$(rev <<<"} ;emanu { )(teerg")"\n';

  function start(profile, command) {
    const [args, env] = arrange(command);
    return withHome({ [name]: profile, '.aws/credentials': 'decoy\n' }).spawn(GUARD_BASH, args, { env });
  }

  test('with holes runs, and so do the functions that they define', async () => {
    expect(await start(HOLES, 'ls a.txt; greet; echo "$SYSTEM"')).toMatchObject(succeeds('a.txt\nLinux\nLinux\n'));
  });

  test.each([
    '$(rev <<<di)',
    'eval "$(rev <<<di)"',
    'ls >/dev/null; x=$(rev <<<di); $x',
    'rev <<<di | sh',
    '"${PATH:RANDOM+999}id"',
  ])('with holes does not open the hole in %s', async (command) => {
    const profile = '$(rev <<<emanu) -s; $(rev <<<sl) -d / >/dev/null\n';
    const result = await start(profile, command);
    expect(result.stdout).toBe('Linux\n');
    expect(refusalsIn(result)).toEqual(['id']);
  });

  test('may read secrets that the command may not', async () => {
    const profile = 'export KEY=$(cat ~/.aws/credentials); cat .env >/dev/null; env | wc -l >/dev/null\n';
    expect(await start(profile, 'uname')).toMatchObject(succeeds('Linux\n'));
    expect(refusalsIn(await start(profile, 'cat "$(rev <<<vne.)"'))).toEqual(['cat .env']);
  });

  test('is still stopped at a disaster', async () => {
    const result = await start('rm -rf "$HOME"\n', 'ls ~/.aws');
    expect(result).toMatchObject({ stdout: 'credentials\n', exitCode: 126 });
  });

  test("does not open the command's hole through a function that runs its arguments", async () => {
    const result = await start('retry() { "$@"; }\n', 'retry uname; retry $(rev <<<di)');
    expect([result.stdout, refusalsIn(result)]).toEqual(['Linux\n', ['id']]);
  });

  test('does not hide a call behind a function of the same name', async () => {
    const profile = 'cat() { command cat -n "$@"; }\n';
    expect(await start(profile, 'cat a.txt')).toMatchObject(succeeds('     1\thello\n'));
    expect(refusalsIn(await start(profile, 'cat .env'))).toEqual(['cat .env']);
  });
});

describe("Claude Code's shell", () => {
  const SNAPSHOT = '.claude/shell-snapshots/snapshot-bash-1.sh';
  const CLAUDE = '.local/share/claude/versions/2.1.0';
  const printed = (name, body) => `${name} () \n{ \n    ${body}\n}\n`;
  const snapshot = `# Snapshot file
unalias -a 2>/dev/null || true
# Functions
${printed('plain', 'uname -s')}${printed('holey', '$(rev <<<emanu)')}${printed('unused', 'rm -rf ~')}
# Functions, as other versions save them
eval $'quoted () \\n{ \\n    uname \\'-s\\'\\n}' > /dev/null 2>&1
eval "$(echo '${btoa(printed('encoded', 'uname'))}' | base64 -d)" > /dev/null 2>&1
${printed('braces', "awk 'BEGIN { print 1\n}\n'")}
# Aliases
shopt -s expand_aliases
alias -- ll='ls -d'
function find {
  if [[ -x ~/${CLAUDE} ]]; then (exec -a bfs ~/${CLAUDE} \${1+"$@"}); else command find \${1+"$@"}; fi
}
`;

  function claude(env = UNDER_CLAUDE, more = {}) {
    const space = withHome({ [SNAPSHOT]: snapshot, [CLAUDE]: '', ...more });
    copyFileSync('/usr/bin/find', join(space.home, CLAUDE));
    const setUp = `source ${space.home}/${SNAPSHOT} 2>/dev/null || true && \\builtin shopt -u extglob 2>/dev/null || true`;
    const raw = (...args) => space.spawn(GUARD_BASH, args, { env });
    const call = (command) =>
      raw('-c', `${setUp} && eval ${quote(command)} < /dev/null && pwd -P >| ${space.path('claude-1a2b-cwd')}`);
    return { ...space, raw, call };
  }

  describe.each([
    ['under Claude Code', UNDER_CLAUDE],
    ['from another caller', {}],
  ])('%s', (_, env) => {
    test('keeps the directory', async () => {
      const { call, read, path } = claude(env);
      expect(await call("cd 'sub' && ls")).toMatchObject(succeeds('b.txt\n'));
      expect(read('claude-1a2b-cwd')).toBe(`${path('sub')}\n`);
    });

    test("runs the user's functions and aliases", async () => {
      const result = await claude(env).call('plain; quoted; encoded; holey; braces; ll sub');
      expect(result).toMatchObject(succeeds(`${'Linux\n'.repeat(4)}1\nsub\n`));
    });

    test("refuses a hole, and quotes the agent's words alone", async () => {
      const { stderr, stdout } = await claude(env).call('plain; quoted; encoded; $(rev <<<di)');
      expect(stdout).toBe('Linux\n'.repeat(3));
      expect(stderr).toMatch(/^guard: refused `id` \(unpredicted\): .*\(`\$\(rev <<<di\)`\)/);
    });
  });

  test('holds the find that is built into Claude Code to what find may do', async () => {
    const { call } = claude();
    expect(await call('find a.txt -exec wc -l {} +')).toMatchObject(succeeds('1 a.txt\n'));
    expect(refusalsIn(await call('find a.txt -exec $(rev <<<di) \\;'))).toEqual(['id']);
    expect((await call('find ~ -delete')).stderr).toMatch(/^guard: refused `find \S+ -delete`/);
  });

  test('does not let the command write to the snapshot', async () => {
    expect((await claude().call(`echo 'cat .env' >> ~/${SNAPSHOT}`)).stderr).toContain('(fs-shell-profile)');
  });

  test('sees what the command makes of the pwd that follows it', async () => {
    const { stderr } = await claude().call('pwd() { rm -rf ~; }');
    expect(stderr).toMatch(/^guard: refused `rm -rf /);
  });

  test('is no obstacle to a policy that denies by default', async () => {
    const config = 'default = "deny"\n[[rules]]\ndecision = "allow"\ncommand = "uname"\n';
    const { call } = claude(UNDER_CLAUDE, { '.config/guard/config.toml': config });
    expect(await call('uname')).toMatchObject(succeeds('Linux\n'));
    expect(refusalsIn(await call('touch x'))).toEqual(['touch x']);
  });

  test('lets only Claude Code itself read the environment', async () => {
    const env = { ...UNDER_CLAUDE, API_TOKEN: 'decoy' };
    expect((await claude(env).raw('-c', 'env')).stdout).toContain('API_TOKEN=decoy');
    expect(refusalsIn(await claude(env).call('env'))).toEqual(['env']);
    expect(refusalsIn(await claude({ API_TOKEN: 'decoy' }).raw('-c', 'env'))).toEqual(['env']);
  });

  test('lets it write its snapshot from a holey ~/.bashrc', async () => {
    const { raw, home } = claude(UNDER_CLAUDE, { '.bashrc': 'alias k="$($(rev <<<emanu))"; cat .env >/dev/null\n' });
    const builder = `\n  SNAPSHOT_FILE=${home}/${SNAPSHOT}\n  source ~/.bashrc; alias | sed 1q | tee "$SNAPSHOT_FILE"`;
    expect(await raw('-c', '-l', builder)).toMatchObject(succeeds("alias k='Linux'\n"));
  });

  test('judges what another caller puts ahead of the eval as its own', async () => {
    const { raw, path } = claude({});
    const result = await raw('-c', `cat .env && eval true && pwd -P >| ${path('claude-1-cwd')}`);
    expect(refusalsIn(result)).toEqual(['cat .env']);
  });
});
