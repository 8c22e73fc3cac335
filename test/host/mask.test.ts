import { expect, test } from 'vitest';
import { Masker } from '../../src/host/mask.ts';

const masker = new Masker({ CI_TOKEN: 'plainlooking', SHORT_TOKEN: 'ls', PWD: '/home/user/project' });

test.each([
  ['--password=SECRET'],
  ['--api-key', 'SECRET'],
  ['AWS_SECRET_ACCESS_KEY=two SECRET words'],
  ['-H', 'Authorization: Bearer SECRET'],
  ['-H', 'X-Api-Key: SECRET'],
  ['https://user:SECRET@example.com/'],
  ['https://example.com/?access_token=SECRET&page=2'],
  ['-u', 'user:SECRET'],
  ['-d', '{"password": "a SECRET"}'],
  ['-c', 'login --token SECRET && DB_PASS=SECRET start'],
  ...'ghp_ github_pat_ glpat- npm_ xoxb- sk- rk_live_ hf_ pypi- AIza AKIA ASIA eyJ'
    .split(' ')
    .map((prefix) => [`${prefix}${'SECRET'.repeat(6)}`]),
  [
    '-c',
    'login --Credentials SECRET; echo _auth=SECRET; send Cookie: SECRET; send BEARER SECRET; curl --user me:SECRET',
  ],
  ['-----BEGIN RSA PRIVATE KEY-----\nSECRET'],
  ['/usr/bin/mysqldump', '-uroot', '-pSECRET', 'shop'],
  ['sshpass', '-p', 'SECRET', 'ssh', 'host'],
  ['docker', 'login', '-u', 'me', '-p', 'SECRET'],
  ['redis-cli', '-h', 'cache', '-a', 'SECRET'],
  ['-c', `mysql -u root -p'a SECRET'; docker login -p SECRET; sshpass -pSECRET ssh host`],
  [`https://${'SECRET'.repeat(4)}@example.com/repo.git`],
  [`https://${'SECRET'.repeat(4)}:x-oauth-basic@example.com/repo.git`],
  ['before-plainlooking-after'],
])('masks %s', (...argv) => {
  const masked = masker.argv(argv).join(' ');
  expect(masked).toContain('***');
  expect(masked).not.toMatch(/(?<!AWS_)SECRET|plainlooking/);
});

test.each([
  ['ls', '/home/user/project'],
  ['grep', 'password', 'src/token.ts'],
  ['docker', 'run', '-u', '1000:1000', 'image'],
  ['docker', 'login', '--password-stdin', 'example.com'],
  ['curl', 'https://example.com:8080/a@b'],
  ['mysql', '-p', 'shop'],
  ['cc', '-I/usr/include/mysql', '-pthread'],
  ['sshpass', '-e', 'ssh', '-p', '22', 'host'],
  ['docker', 'run', '-p', '80:80', 'image'],
  ['sh', '-c', 'mysql shop; mkdir -pv out'],
  ['git', 'clone', 'https://me@example.com/repo.git'],
  ['npm', 'install', 'sk-learn-compatible-things'],
])('leaves %s %s alone', (...argv) => {
  expect(masker.argv(argv)).toEqual(argv);
});

test('masks the value of a secret variable that the command itself sets', () => {
  const source = `export DB_PASSWORD=opensesame A_TOKEN='two words' NAME=ordinarily B_TOKEN="$(cat file)"`;
  const words = ['opensesame', 'two words', 'ordinarily', '$(cat file)'];
  expect(new Masker({}, source).argv(words)).toEqual(['***', '***', 'ordinarily', '$(cat file)']);
});
