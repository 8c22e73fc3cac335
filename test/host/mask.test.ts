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
  [`ghp_${'SECRET'.repeat(6)}`],
  ['-----BEGIN RSA PRIVATE KEY-----\nSECRET'],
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
  ['npm', 'install', 'sk-learn-compatible-things'],
])('leaves %s %s alone', (...argv) => {
  expect(masker.argv(argv)).toEqual(argv);
});
