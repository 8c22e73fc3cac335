import { describe, expect, it } from 'vitest';
import { concat, unknownWord, unknownWords } from '../../../../src/programs/word.ts';
import { interpretArgv } from '../../../support/interpret.ts';

const files = {
  '/repo/out': null,
  '/repo/a': 'one\n',
  '/repo/.env': 'KEY=1\n',
  '/repo/link': { link: '/usr/bin' },
  '/usr/bin/go': '#!',
};
const world = { files, env: { PATH: '/opt/bin:/usr/bin' } };
const TEXT = unknownWord('variable');

describe('files', () => {
  it.each([
    ['rm -fr a -- -b', 'delete a, delete -b'],
    ['trash-put -rf a out', 'delete a, delete out'],
    ['gio trash -f out', 'delete out'],
    ['gio trash --restore trash:///a', ''],
    ['gio remove a', 'delete a'],
    ['cp a b', 'read a, write b'],
    ['cp a out', 'read a, write out/a'],
    ['cp -T a out', 'read a, write out'],
    ['cp -t new src/a', 'read src/a, write new/a'],
    ['mv a new/', 'write new/a, delete a'],
    ['ln -s /etc/hosts', 'write ./hosts'],
    ['install -d a b', 'mkdir a, mkdir b'],
    ['chmod -R 755 a', 'permissions a'],
    ['chmod -x a b', 'permissions a, permissions b'],
    ['chown --reference=a b', 'list a, permissions b'],
    ['truncate -s 0 a', 'write a'],
    ['shred -u a', 'write a, delete a'],
    ['dd if=a of=b bs=1M', 'read a, write b'],
    ['tee -a a', 'edit a'],
    ['sort -o b a', 'write b, read a'],
    ['uniq a b', 'read a, write b'],
    ['grep -e x a', 'read a'],
    ['grep -rn x', 'read .'],
    ['grep -f patterns a', 'read patterns, read a'],
    ['rg -g *.ts x src', 'read src'],
    ['jq --arg k v --rawfile r b . a', 'read b, read a'],
    ['yq -i .a=1 a.yml', 'edit a.yml'],
    ['gzip a', 'read a, write a.gz, delete a'],
    ['gunzip -k a.tgz', 'read a.tgz, write a.tar'],
    ['zstd a', 'read a, write a.zst'],
    ['zcat a.gz', 'read a.gz'],
    ['tar czf a.tgz src', 'read src, write a.tgz'],
    ['tar -xf a.tgz -C out', 'read a.tgz, write out'],
    ['tar -cf - -C /home .ssh --remove-files', 'read /home/.ssh, delete /home/.ssh'],
    ['zip -rm pack src -x *.o', 'edit pack.zip, read src, delete src'],
    ['unzip -q a.zip -d out', 'read a.zip, write out'],
  ])('%s', (command, expected) => expect(interpretArgv(command, world).files.join(', ')).toBe(expected));

  it('says where copies and links lead', () => {
    expect(interpretArgv('mv a b').conduct.files).toMatchObject([{ copyOf: 'a' }, { moved: true }]);
    expect(interpretArgv('mv a /dev/null').conduct.files[1]?.moved).toBe(false);
    expect(interpretArgv('ln -s ../a out/b').conduct.files).toMatchObject([{ linkTo: 'a' }]);
    expect(interpretArgv('tee a', { stdin: 'text' }).conduct.files).toMatchObject([{ text: 'text' }]);
  });
});

describe('harmless', () => {
  it.each([
    'ls -la',
    'grep -rn x .',
    'sort -u a',
    'uniq -c a',
    'tar tf a.tgz',
    'unzip -l a.zip',
    'date +%F',
    'gzip -dc a.gz',
  ])('%s only reads', (command) => expect(interpretArgv(command).conduct.harmless).toBe(true));

  it.each([
    'sort -o a',
    'uniq a b',
    'xxd a b',
    'tar xf a',
    'tar tf host:a',
    'date 0101',
    'rg --pre cat x',
    'tee a',
    'tree -o a',
  ])('%s does more', (command) => expect(interpretArgv(command).conduct.harmless).toBe(false));

  it('is not granted where an unknown word may be a harmful option', () => {
    expect(interpretArgv(['sort', TEXT]).conduct.harmless).toBe(false);
    expect(interpretArgv(['cat', TEXT]).conduct.harmless).toBe(true);
  });
});

describe('prints', () => {
  it.each([
    ['mktemp', '/tmp/tmp.<name>\n'],
    ['mktemp -d -t build.XXXXXX', '/tmp/build.<name>\n'],
    ['mktemp -p out --suffix=.c aXXXX', 'out/a<name>.c\n'],
    ['mktemp part.XXX.txt', 'part.<name>.txt\n'],
    ['which go', '/usr/bin/go\n'],
    ['dirname a/b/', 'a\n'],
    ['basename a/b.c .c', 'b\n'],
    ['realpath link/..', '/usr\n'],
    ['cat a a', 'one\none\n'],
    ['seq 2 2 6', '2\n4\n6\n'],
    ['nproc', '<number>\n'],
    ['date +%s', '<number>\n'],
    ['wc -l', '<number>\n'],
    ['echo -n a b', 'a b'],
    ['cat .env', undefined],
    ['cat -n a', undefined],
    ['wc -l a', undefined],
    ['date', undefined],
    ['rev a', undefined],
    ['base64 -d a', undefined],
  ])('%s', (command, expected) => expect(interpretArgv(command, world).prints).toBe(expected));

  it('withholds a secret behind a link, and a file that may have changed', () => {
    expect(interpretArgv('cat b', { files: { ...files, '/repo/b': { link: '.env' } } }).prints).toBeUndefined();
    expect(interpretArgv('cat a', { files, filesMayHaveChanged: true }).prints).toBeUndefined();
  });

  it('follows TMPDIR, input and partly known words', () => {
    expect(interpretArgv('mktemp', { env: { TMPDIR: '/scratch/' } }).prints).toBe('/scratch/tmp.<name>\n');
    expect(interpretArgv('cat', { stdin: 'text\n' }).prints).toBe('text\n');
    expect(interpretArgv(['basename', concat(TEXT, '/a.c')]).prints).toBe('a.c\n');
    expect(interpretArgv(['dirname', unknownWords('variable')]).prints).toBeUndefined();
  });
});

describe('effects', () => {
  it.each([
    ['env', ['env:dump']],
    ['printenv', ['env:dump']],
    ['printenv HOME', []],
    ['base64 -d', ['decode']],
    ['base64', []],
    ['xxd -r -p', ['decode']],
    ['pkill -9 -f node', ['process:signal']],
    ['kill -l', []],
    ['sudo ls', ['privilege']],
  ])('%s', (command, expected) => expect(interpretArgv(command).effects).toEqual(expected));
});
