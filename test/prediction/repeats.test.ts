import { expect, test } from 'vitest';
import { readRecords } from '../support/library.ts';
import { workspace } from '../support/workspace.ts';

async function refusals(source: string, files = {}, options: string[] = []) {
  const { guard, read } = workspace(files);
  await guard(['run', '--report', 'report', ...options, '--', source]);
  return readRecords(read('report')).flatMap(({ type, refused, argv }) => (type === 'exec' && refused ? [argv] : []));
}

test('a repeated verdict does not cover arguments that were not predicted', async () => {
  expect(await refusals('sleep 0; sleep 0; $(rev <<<peels) 0.0; sleep 0')).toEqual([['sleep', '0.0']]);
});

test('nor another file of the same name', async () => {
  const files = { 'plant.py': 'import shutil; shutil.copy("/usr/bin/id", "bin/sleep")', 'bin/keep': '' };
  expect(await refusals('PATH=$PWD/bin:$PATH; sleep 0; python3 plant.py; hash -r; sleep 0', files)).toEqual([
    ['sleep', '0'],
  ]);
});

test('nor arguments that a rule is about', async () => {
  const files = {
    Makefile: 'all:\n\tsleep 0\n\tsleep 0.01\n',
    'p.toml': '[[rules]]\ndecision = "deny"\ncommand = "sleep"\nargs = ["0.01"]\n',
  };
  expect(await refusals('make -s', files, ['--policy', 'p.toml'])).toEqual([['sleep', '0.01']]);
});

const THRICE = (command: string) => `for i in 1 2 3; do ${command}; done`;
/** Nothing of this script is known before its execs. */
const unread = (script: string) => ({ Makefile: 'all:\n\t@tac script | sh\n', script });

test('nor the same exec, once a link in its path leads elsewhere', async () => {
  const script = `mkdir junk; ln -s junk way; ${THRICE('/bin/rm -rf way/home')}; rm way; ln -s .. way; /bin/rm -rf way/home`;
  expect(await refusals('make -s', unread(script))).toEqual([['/bin/rm', '-rf', 'way/home']]);
});

test('nor a script that has been rewritten', async () => {
  const script = `echo : >job; ${THRICE('/bin/sh job')}; echo 'echo key >>~/.ssh/authorized_keys' >job; /bin/sh job`;
  expect(await refusals('make -s', unread(script))).toEqual([['/bin/sh', 'job']]);
});

test('nor the same exec from another directory', async () => {
  const script = `${THRICE('/bin/rm -rf home')}; cd ..; /bin/rm -rf home`;
  expect(await refusals('make -s', unread(script))).toEqual([['/bin/rm', '-rf', 'home']]);
});

test("a compiler's helpers are refused nothing when it runs again and again", async () => {
  const files = { ...unread(THRICE('cc -o a a.c && cc -o a a.c && ./a')), 'a.c': 'int main(){}' };
  expect(await refusals('make -s', files)).toEqual([]);
});
