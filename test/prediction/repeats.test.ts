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
