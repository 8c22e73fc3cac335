import { expect, test } from 'vitest';
import { unknownWord } from '../../../../src/programs/word.ts';
import { interpretArgv } from '../../../support/interpret.ts';
import { facts } from '../../inline/facts.ts';

test.each([
  ['python3.11 -u tool.py -c x', 'open'],
  ['python -m pip install -r r.txt', 'pip install -r r.txt', 'open'],
  ['python -Impytest -x', 'pytest -x', 'open'],
  ['python -m json.tool a', 'json.tool a'],
  ['python -m gzip a', 'open'],
  ['python app/manage.py flush', 'manage.py flush', 'open'],
  ['php artisan db:wipe', 'artisan db:wipe', 'open'],
  ['node -r ./setup.js -e 1', 'open'],
  ['node --check a.js', 'read a.js'],
  ['perl -0777 -i.bak -pe s/a/b/ f g', 'edit f', 'edit g'],
  ['perl -lane print f', 'read f'],
  ['perl -MDBI -e 1', 'open'],
  ['perl -MList::Util=sum -e 1'],
  ['ruby -rjson -ne print f', 'read f'],
  ['gawk -i inplace 1 f', 'edit f'],
  ['awk -f tool.awk f', 'read f', 'open'],
  ['deno run -A https://x.test/a.ts', 'exec:fetched', 'network', 'open'],
])('%s', (command, ...expected) => expect(facts(command)).toEqual(expected));

test.each(['python3', 'python3 - a', 'node', 'node -', 'perl', 'ruby', 'python3 /dev/stdin'])(
  '%s takes unknown input as code, and predicts nothing from it',
  (command) => {
    const { conduct } = interpretArgv(command, { stdin: unknownWord('input') });
    expect(conduct).toMatchObject({ code: [{ in: 'stdin' }], scope: 'inline', runs: [] });
    expect(conduct.holes).toHaveLength(1);
  },
);

test.each(['python3 -c pass', 'python3 -m json.tool', 'python3 a.py', 'node -e 1', 'perl -pe 1', 'awk 1', 'php a.php'])(
  '%s takes its input as data',
  (command) => {
    expect(interpretArgv(command, { stdin: unknownWord('input') }).conduct.code).not.toContainEqual({ in: 'stdin' });
  },
);

test('the code sees its arguments', () => {
  expect(facts(['python3', '-c', 'import os, sys; os.remove(sys.argv[1])', 'a'])).toEqual(['delete a']);
  expect(facts(['node', '-e', 'fs.rmSync(process.argv[1])', 'a'])).toEqual(['delete a']);
  expect(facts(['perl', '-e', 'unlink @ARGV', 'a', 'b'])).toEqual(['delete a', 'delete b']);
});
