import { describe, expect, it } from 'vitest';
import { workspace } from '../../../support/workspace.ts';

const FILES = {
  'src/a.c': 'one\n',
  'src/b c.c': 'two\n',
  settings: 'A=1\n',
  list: 'src/a.c\n',
  'checks/one.sh': '#!/bin/sh\ncat /dev/null; echo "ran $*"\n',
};

describe('under guard run, system tools behave as in Bash', () => {
  it.each([
    'find src -name "*.c" -exec wc -l {} + | sort',
    'find src -type f -execdir cat {} \\; | sort',
    'find src -name "*.c" -print0 | xargs -0 -n1 cat | sort',
    'find src -name "*.o" | xargs wc -l; wc -l $(find src -name "*.o")',
    'find src -name a.c | xargs -I{} sh -c \'echo "== {}"; cat "{}"\'',
    'find src -name a.c -exec sh -c \'cat "$1"\' _ {} \\;',
    'cat list | xargs cat; xargs -a list -I% cat %',
    'seq 3 | xargs -n2 -P2 expr 1 "<" 2>/dev/null | sort',
    'env $(cat settings | xargs) printenv A',
    'env -i -C src -S "B=2 cat" a.c',
    'timeout 5 nice -n 1 stdbuf -oL grep one src/a.c',
    'flock lock -c "cat list"; setsid -w nohup cat list',
    'tar czf a.tgz src && mkdir out && tar xf a.tgz -C out && tar -I gzip -tf a.tgz | sort',
    'tar -caf a.tar.xz src/a.c && tar xf a.tar.xz --to-command="wc -c"',
    'gzip -k list && zcat list.gz && zgrep src list.gz && gunzip -f list.gz && egrep a list',
    'zip -qrT a.zip src && unzip -p a.zip src/a.c && zip -qT src/b.zip list',
    'sed "1e cat list" src/a.c; split --filter="wc -c" list',
    'd=$(mktemp -d) && cp list "$d/x" && cat "$d/x" && rm -r "$d"',
    '$(which cat) "$(dirname src/a.c)/$(basename src/a.c)" "$(realpath list)"',
    'ln -s src/a.c now; ls "$(readlink -f now)"; ln -sf list now; ls "$(readlink -f now)"',
    'echo src/a.c > name; sed -i s/a.c/none/ name; ls "$(cat name)"',
    'sed -i s/a.c/none/ list; ls "$(cat list)"',
    'ls "$(which no-such-program)" "$(cat missing)"',
    't=$(mktemp -p missing); ls "$t"; ls -d $t; ls "$t.bak" "--ignore=$t"',
    'a=$(mktemp -d missing/aXXX); b=$(mktemp bXXX.c); ls "$a/none" "$b" | wc -l; sh -c "ls -d $a"',
    'a=$(mktemp -d missing/aXXX); b=$(mktemp "$a/proc/bXXX"); timeout 5 ls "$a" "$b"',
    'ls "$(logname)" "$(PATH=/usr/bin brew --prefix)/none"',
    'find . -executable -exec {} \\;',
    'find checks src -type f -executable -exec {} a \\;',
    'find "$PWD/checks" -name "*.sh" -exec timeout 5 {} \\; -execdir {} \\;',
    'find checks -type f -exec sh -c \'"$1" b\' _ {} \\;',
  ])('%s', async (source) => {
    const [plain, guarded] = [workspace(FILES), workspace(FILES)];
    const [expected, actual] = await Promise.all([plain.bash(source), guarded.run(source)]);
    expect(String(actual.stderr)).not.toContain('guard:');
    expect(String(actual.stdout).replaceAll(guarded.root, plain.root)).toBe(expected.stdout);
    expect(actual.exitCode).toBe(expected.exitCode);
  });
});

describe('under guard run, a computed command starts nothing', () => {
  it.each([
    'find . -maxdepth 0 -exec $(rev <<<hcuot) trace \\;',
    'echo x | sed "$(rev <<<"ecart hcuot e")"',
    'echo "touch trace" | rev | rev | sed e',
    'echo trace | xargs $(rev <<<hcuot)',
    'env $(rev <<<hcuot) trace',
    'find /usr/bin -name "touc?" -exec {} trace \\;',
    'cd /usr; find bin -name "touc?" -exec {} "$OLDPWD/trace" \\;',
    'ls >"$(rev <<<hcuot)"; find . -name "touc?" -exec /usr/bin/{} trace \\;',
    '$(mktemp -p missing) touch trace',
    'tar cf a.tar list; tar xf a.tar "$(rev <<<"ecart hcuot=dnammoc-ot--")"',
  ])('%s', async (source) => {
    const { run, exists } = workspace(FILES);
    const { stderr } = await run(source);
    expect(stderr).toContain('guard:');
    expect(exists('trace')).toBe(false);
  });
});

it('judges by the policy what a failed mktemp leaves of a path', async () => {
  const { run, write, exists } = workspace();
  write('../home/decoy', '');
  const { stderr } = await run('d=$(mktemp -d -p missing); rm -rf "$d$HOME"');
  expect(stderr).toContain('fs-home');
  expect(exists('../home/decoy')).toBe(true);
});
