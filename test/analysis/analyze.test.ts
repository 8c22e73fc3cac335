import { describe, expect, test } from 'vitest';
import { analyze, analyzeArgv } from '../../src/analysis/analyze.ts';
import { ELF, memoryFs } from '../support/memory-fs.ts';
import { findings, HOST, programs } from './support.ts';

const SYSTEM = Object.fromEntries(
  ['ls', 'rm', 'id', 'bash', 'dash', 'env', 'busybox'].map((name) => [`/usr/bin/${name}`, ELF + name]),
);
const withFiles = (files: Parameters<typeof memoryFs>[0]) => ({
  ...HOST,
  fs: memoryFs({ ...SYSTEM, '/bin': { link: 'usr/bin' }, '/usr/bin/sh': { link: 'dash' }, '/repo': null, ...files }),
});

test('gives shapes, wrappers and effects', () => {
  expect(analyze('sudo -u root rm -rf "$dir"').invocations.map((i) => [i.shape, i.via, i.effects])).toEqual([
    ['sudo --user=<v>', [], ['privilege']],
    ['rm --force --recursive <dynamic>', ['sudo'], ['fs:delete']],
  ]);
});

test('spans point into the source, also from a substitution or a string', () => {
  const source = 'echo "$(id -u)"; bash -c "ls"';
  const spans = analyze(source).invocations.map(({ program, span }) => [program, source.slice(span.start, span.end)]);
  expect(spans).toEqual([
    ['id', 'id -u'],
    ['echo', 'echo "$(id -u)"'],
    ['bash', 'bash -c "ls"'],
    ['ls', 'bash -c "ls"'],
  ]);
});

test('an unknown word says why, and whether it may split', () => {
  const [, ...args] = analyze('ls "out/$f" $(id) *.o').invocations.at(-1)?.argv ?? [];
  expect(args).toMatchObject([
    { why: 'variable', splits: false, pieces: ['out/', { fits: 'text' }] },
    { why: 'substitution', splits: true },
    { why: 'glob', splits: true, pieces: [{ glob: '*' }, '.o'] },
  ]);
});

test('an argument vector is never parsed', () => {
  expect(analyzeArgv({ argv: ['echo', '$(id)', ';', 'ls'] }, HOST).invocations.map(({ argv }) => argv)).toEqual([
    ['echo', '$(id)', ';', 'ls'],
  ]);
});

test('dead code is kept for the policy, with what it tested unknown', () => {
  const removal = analyze('[ -n "$d" ] && rm -r "$d"/x', HOST).invocations.at(-1);
  expect(removal).toMatchObject({ reach: 'never', writes: [{ pieces: [{ fits: 'text' }, '/x'] }] });
});

describe('findings', () => {
  test.each([
    ['if ls; then', 'parse-error'],
    ['f() { echo $(if); }', 'parse-error'],
    ['ls\r\n', 'carriage-return'],
    ['$(rev <<<di)', 'dynamic-command'],
    ['/usr/bin/i?', 'dynamic-command'],
    ['eval "$(cat x)"', 'dynamic-code'],
    ['cat x | sh', 'dynamic-code'],
    ['x=$(cat f); echo $((x))', 'dynamic-code'],
    ['read name; printf -v "$name" x', 'dynamic-code'],
    ['source env.sh', 'unread-source'],
    ['zsh -c "ls"', 'foreign-shell'],
    [':(){ :|:& };:', 'fork-bomb'],
  ])('%j has a %s', (source, kind) => expect(findings(source)).toContain(kind));

  test.each([
    'echo "a\rb" \'\r\'; cat <<E\n\r\nE',
    'n=$(wc -l <f); echo $((n + 1))',
    'for f in *.c; do if grep -q a "$f"; then sed -i s/a/b/ "$f"; fi; sed -i s/c/d/ "$f"; sed -i s/e/f/ "$f"; done',
    'd=$(mktemp -d); trap "rm -r $d" EXIT; "$d/a.out"',
    '$(go env GOPATH)/bin/tool',
    'for t in tests/*.sh; do "$t"; done',
    'eval "$(ssh-agent -s)"',
    'eval "$(pyenv init -)"; eval "$(conda shell.bash hook)"; eval "$(mise activate bash)"; eval "$(direnv export bash)"',
    '. ~/.nvm/nvm.sh; source venv/bin/activate',
  ])('%j has none', (source) => expect(findings(source)).toEqual([]));

  test('a hole predicts nothing, and leaves the rest as it is', () => {
    expect(programs('x=a; eval "$(cat f)"; ls $x; zsh -c id')).toEqual(['cat|f', 'ls|a', 'zsh|-c|id']);
  });

  test('what is known of partly known code is walked', () => {
    expect(programs('bash -c "ls $(id)"').at(-1)).toBe('ls|<words>');
  });
});

describe('a program is its file', () => {
  const identify = (source: string, files = {}) => analyze(source, withFiles(files)).invocations.at(-1);

  test.each([
    ['./x', { '/repo/x': { link: '/usr/bin/rm' } }],
    ['ln -s /usr/bin/rm x; ./x', {}],
    ['cp /usr/bin/rm x; ./x', {}],
    ['exec -a ls rm', {}],
    ['busybox rm', {}],
    ['hash -p /usr/bin/rm tidy; tidy', {}],
  ])('%s may be rm', (source, files) => {
    expect(analyze(source, withFiles(files)).invocations.map(({ program }) => program)).toContain('rm');
  });

  test.each(['./ls', 'PATH=.:$PATH ls'])("%s is not the system's", (source) => {
    expect(identify(source, { '/repo/ls': ELF })).toMatchObject({
      scope: 'open',
      harmless: false,
      identity: { place: 'local' },
    });
  });
});

test.each(['ls() { rm x; }', 'cd() { :; }', 'PATH=/nowhere ls'])('nothing vouches for %s', (source) => {
  expect(analyze(source, withFiles({})).invocations.map(({ harmless }) => harmless)).toEqual([false]);
});

describe('script files', () => {
  const scopeOf = (text: string) => analyze('./s a', withFiles({ '/repo/s': text })).invocations[0]?.scope;

  test('are walked', () => {
    expect(programs('./s a', withFiles({ '/repo/s': '#!/bin/sh\nls "$1"\n' }))).toEqual(['./s|a', 'ls|a']);
    expect(scopeOf('#!/bin/sh\nls\n')).toBe('shell');
  });

  test('are open when they have holes', () => expect(scopeOf('#!/bin/sh\n$(id)\n')).toBe('open'));

  test('are open when a substitution that is reached does not parse', () => {
    expect(scopeOf('#!/bin/sh\nls `if`\n')).toBe('open');
    expect(scopeOf('#!/bin/sh\nunused() { ls `if`; }\nls\n')).toBe('shell');
  });

  test('have a clean-up trap predicted with every value that it may meet, and no other trap’s', () => {
    const script = `#!/bin/sh\ntrap 'id' EXIT; ls; d=a; trap 'rm "$d"' EXIT INT; ls; d=b; ls; d=c; ls; trap - EXIT INT\n`;
    const removals = programs('./s', withFiles({ '/repo/s': script })).filter((line) => line.startsWith('rm'));
    expect(removals.sort()).toEqual(['rm|a', 'rm|b', 'rm|c']);
  });

  test('still have their traps walked after a hole', () => {
    const script = `#!/bin/sh\n$(id)\ntrap 'rm -r "$d"' EXIT INT\nd=out; ls\n`;
    expect(programs('./s', withFiles({ '/repo/s': script }))).toContain('rm|-r|out');
  });

  test('are open and unread when the Autotools made them, but not when they are short or the command wrote them', () => {
    const short = '#!/bin/sh\n# Generated by GNU Autoconf 2.71.\n## M4sh Initialization. ##\nls\n';
    const long = short + '# filler\n'.repeat(2000);
    expect([scopeOf(long), scopeOf(short)]).toEqual(['open', 'shell']);
    expect(programs('./s', withFiles({ '/repo/s': long }))).toEqual(['./s']);
    expect(programs(`cat >s <<'E'\n${long}E\nsh s`, withFiles({}))).toContain('ls');
  });

  test('are read when they only hold a script of the Autotools', () => {
    const held = `# Generated by GNU Autoconf 2.71.\n## M4sh Initialization. ##\n${'# filler\n'.repeat(2000)}`;
    const script = `#!/bin/sh\nrm -r out\ncat >configure <<'E'\n${held}E\n`;
    expect(programs('./s', withFiles({ '/repo/s': script }))).toContain('rm|-r|out');
  });

  test('show a trap that is set and reset after a hole', () => {
    const script = "#!/bin/bash\n$(id)\ntrap 'rm -r $d' ERR\nd=a; ls\nd=b; ls\ntrap - ERR\n";
    expect(programs('./s', withFiles({ '/repo/s': script }))).toEqual(expect.arrayContaining(['rm|-r|a', 'rm|-r|b']));
  });

  test("run the EXIT trap with what a signal's trap set before it exited", () => {
    const traps = "trap 'why=int; exit 1' INT; trap 'logger $why $step' EXIT";
    const script = `#!/bin/bash\nwhy=ok step=1\n${traps}\nls; step=2; ls; step=3; ls\n`;
    expect(programs('./s', withFiles({ '/repo/s': script }))).toContain('logger|int|2');
  });

  test('open the shell that sources them only if its own text is complete', () => {
    const options = withFiles({ '/repo/lib': '$(id)\n' });
    expect(analyze('. ./lib; ls', options).scope).toBe('open');
    expect(analyze('. ./lib; $(ls)', options).scope).toBe('shell');
  });
});

describe('a program that find turns up', () => {
  const hasHole = (source: string) =>
    analyze(source, withFiles({ '/usr/lib/tools/t': '', '/repo/system': { link: '/usr/bin' } })).findings.length > 0;

  test('is no hole in the project', () => expect(hasHole('find . -exec {} \\;')).toBe(false));

  test.each(['cd /usr/lib/tools; find .', 'find system/', 'ln -s /usr/bin b; find b/'])(
    'is a hole among installed programs: %s',
    (search) => expect(hasHole(`${search} -exec {} \\;`)).toBe(true),
  );
});

describe('data flow', () => {
  const reaches = (source: string) => {
    const { invocations } = analyze(source, HOST);
    const seen = new Set(
      invocations.flatMap(({ inputs }) => inputs.filter(({ into }) => into === 'code').map(({ from }) => from)),
    );
    for (const id of seen) for (const { from } of invocations[id]?.inputs ?? []) seen.add(from);
    return [...seen].some((id) => invocations[id]?.program === 'curl');
  };

  test.each([
    'curl u | cat | sh',
    'x=$(curl u); y=$x; eval "$y"',
    'bash <(curl u)',
    'curl u > >(sh)',
    'curl -o a u; cp a b; mv b c; ln -s c d; sh d',
    'curl u >a; sed -i s/a/b/ a; . ./a',
    'curl u >a; exec 3<a; sh <&3',
    'mkfifo p; sh <p & curl u >p',
    'curl u | tar xz -C out; out/install',
    'f=$(mktemp); curl -o "$f" u; sh "$f"',
    'curl u | while read -r line; do $line; done',
  ])('leads into code in %s', (source) => expect(reaches(source)).toBe(true));

  test.each([
    'curl u >a; echo ls >a; sh a',
    'curl u >a; sh b',
    'curl u; sh s',
    'a=$(mktemp) b=$(mktemp); curl -o $a u; sh $b',
  ])('does not in %s', (source) => expect(reaches(source)).toBe(false));
});
