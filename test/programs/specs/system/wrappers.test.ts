import { describe, expect, it } from 'vitest';
import { fitsWords } from '../../../../src/programs/match.ts';
import { baseName } from '../../../../src/programs/paths.ts';
import { unknownWord, unknownWords } from '../../../../src/programs/word.ts';
import { interpretArgv } from '../../../support/interpret.ts';
import { workspace } from '../../../support/workspace.ts';

/** It notes each call in one write, since some run side by side. */
const PROBE = '#!/bin/sh\ncall=$(printf "%s\\1" "$0" "$@")\nprintf "%s\\n" "$call" >> "$HOME/calls"\n';

/** Words are parted by spaces, and `_` stands for a space within one. */
const wordsOf = (command: string) => command.split(' ').map((word) => word.replaceAll('_', ' '));

describe('a real wrapper starts what is predicted', () => {
  it.each([
    ['env -u A B=1 ./probe -i'],
    ['env -vS A=1_./probe_"a_b"_${HOME}_#c -u'],
    ['timeout -k 1 --sig TERM 9 ./probe -s'],
    ['nice -5 ./probe -n'],
    ['ionice -t -c3 ./probe a'],
    ['nohup ./probe a'],
    ['setsid -w ./probe a'],
    ['stdbuf -oL -e 0 ./probe a'],
    ['time -f %e ./probe a'],
    ['flock -w 1 lock ./probe -c'],
    ['prlimit --nofile=64 -c ./probe a'],
    ['setpriv --nnp ./probe a'],
    ['sort --compress-program ./probe -S1 numbers'],
    ['install -s --strip-program=./probe src/a.c copy'],
    ['rg --pre ./probe x src'],
    ['find src -exec ./probe {} ;'],
    ['find src/ -name *.c -exec ./probe -v {} +'],
    ['find . -type f -name a.c -exec ./probe x{}y ;'],
    ['xargs ./probe', 'a  b\nc\n'],
    ['xargs ./probe', ''],
    ['xargs ./probe', '"a b" c\n'],
    ['xargs -n2 ./probe', 'a b c\n'],
    ['xargs -0 ./probe', 'a b\0\0c\0'],
    ['xargs -d , ./probe', 'a,b'],
    ['xargs -I % ./probe %.x', '  a b \n\nc\n'],
    ['xargs -I{} -n1 ./probe {}', 'a b\n'],
    ['xargs -i -L1 ./probe {}', 'a b\n'],
  ])('%s', async (command, stdin = undefined) => {
    const { spawn, read, env } = workspace({
      probe: PROBE,
      'src/a.c': 'x',
      'src/b c.c': 'x',
      numbers: '1\n'.repeat(99),
    });
    const [program = '', ...args] = wordsOf(command);
    await spawn(program, args, { input: stdin ?? '' });
    const predicted = interpretArgv([program, ...args], { env, stdin }).conduct.runs;
    for (const line of read('../home/calls').trimEnd().split('\n')) {
      const actual = line.split('\x01').slice(0, -1);
      expect(
        predicted.some((run) => run.kind === 'command' && fitsWords(run.argv, actual)),
        line,
      ).toBe(true);
    }
  });
});

describe('a real program starts only its helpers and the commands predicted', () => {
  it.each([
    'tar czf b.tgz a',
    'tar -caf b.tar.xz a',
    'tar --lzma -cf b.tlz a',
    'tar xf a.tgz',
    'tar -I gzip -tf a.tgz',
    'diff -l a a.tgz',
    'zcat a.tgz',
    'zgrep x a.tgz',
    'egrep x a',
    'rg -z x a.tgz',
    'file -z a.tgz',
    'zip -T b.zip a',
    'split --filter=cat a',
    'which ls',
  ])('%s', async (command) => {
    const { spawn, read } = workspace({ a: 'x\n' });
    await spawn('tar', ['czf', 'a.tgz', 'a']);
    await spawn('strace', ['-fzqq', '-e', 'trace=execve', '-o', 'trace', ...wordsOf(command)]);
    const [first, ...started] = [...read('trace').matchAll(/execve\("([^"]*)"/g)].map(([, path = '']) =>
      baseName(path),
    );
    const { conduct, runs } = interpretArgv(command);
    const allowed = [
      ...conduct.helpers.map((name) => name.replace('*', '')),
      ...runs.flatMap((run) => run.split(/:? /)),
    ];
    expect(first).toBe(wordsOf(command)[0]);
    expect(started.filter((name) => !allowed.includes(name))).toEqual([]);
  });
});

describe('wrappers', () => {
  it.each([
    ['sudo -u root A=1 rm -rf a', 'rm -rf a'],
    ['sudo -i echo a_b', 'sh: echo a\\ b'],
    ['sudo -s', 'bash'],
    ['su - dev -c id', 'sh: id'],
    ['runuser -u dev -- ls -l', 'ls -l'],
    ['flock lock -c id', 'sh: id'],
    ['watch -n1 ls -l', 'sh: ls -l'],
    ['busybox rm -rf a', 'rm -rf a'],
    ['ld-linux-x86-64.so.2 --argv0 x /bin/id', '/bin/id'],
    ['coreutils --coreutils-prog=rm a', 'rm a'],
    ['bwrap --ro-bind / / --dev /dev --unshare-all ls', 'ls'],
    ['strace -f -e trace=all -o log ls', 'ls'],
    ['parallel -j2 gzip ::: a', 'sh: gzip "$@"'],
    ['fd -e c -x wc -l', 'wc -l <text>'],
    ['tar xf a --checkpoint-action=exec=id', 'sh: id'],
    ['xargs', 'echo <words>'],
    ['tmux -L x new -d -s a make_-j2', 'sh: make -j2'],
    ['tmux send-keys -t a make_test Enter', 'sh: make test'],
    ['screen -dmS a make -j2', 'make -j2'],
  ])('%s', (command, run) => expect(interpretArgv(wordsOf(command)).runs).toEqual([run]));

  it('finds the command after a computed list of variables', () => {
    expect(interpretArgv(['env', unknownWords('substitution'), 'make']).conduct.runs).toMatchObject([
      { argv: ['make'], environment: 'extended' },
    ]);
  });

  it('predicts nothing from computed options', () => {
    const text = unknownWord('variable');
    expect(interpretArgv(['env', '-S', text])).toMatchObject({ runs: [], conduct: { harmless: false } });
    expect(interpretArgv(['tar', 'xf', 'a', text]).runs).toEqual([]);
    expect(interpretArgv('tar xf a', { exported: { TAR_OPTIONS: text } }).conduct.holes).toHaveLength(1);
    expect(interpretArgv('tar xf a', { env: { TAR_OPTIONS: '--to-command="id -u"' } }).runs).toEqual(['sh: id -u']);
    expect(interpretArgv('tar xf a', { env: { TAR_OPTIONS: '--to-command=id\\ -u' } }).runs).toEqual(['sh: id -u']);
  });
});
