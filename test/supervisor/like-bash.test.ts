import { randomBytes } from 'node:crypto';
import { describe, expect, test } from 'vitest';
import { eventually, transcriptOf } from '../support/processes.ts';
import { GUARD, workspace } from '../support/workspace.ts';

const FILES = {
  script: '#!/bin/sh -e\necho "$0" "$@"\n',
  nested: '#!./script one two\n',
  'by-env': '#!/usr/bin/env bash\nuname -s\n',
  'lost-interpreter': '#!/no/such/shell\n',
  'not-executable': 'echo no\n',
};

const seen = ({ stdout, stderr, exitCode, signal }) => ({ stdout, stderr, exitCode, signal });

describe('gives what plain Bash gives', () => {
  test.each([
    'echo out; echo err >&2; exit 7',
    'echo $0 $# $-; no-such-command',
    'kill -TERM $$',
    'kill -KILL $$',
    'kill -SEGV $$',
    'exit 126',
    'yes | head -1; echo "${PIPESTATUS[@]}"',
    'ls /proc/self/fd',
    'grep -E "^Sig(Blk|Ign)" /proc/self/status',
    'ulimit -a; umask',
    'sleep 0.01 & wait $!; echo $?',
    './script a "b c"',
    './nested a',
    './by-env',
    './lost-interpreter',
    './not-executable',
    './headless a; env ./headless b',
    '/usr',
    'PATH=/nowhere:$PWD:$PATH env uname -s',
    "/usr/bin/printf %s $'\\xff\\xfe' é '' | od -An -tx1",
    '/bin/echo $(seq 100000) | wc -c',
    'cat <(echo a) <(echo b)',
  ])('%s', async (source) => {
    const space = workspace(FILES);
    space.write('headless', 'uname -s; echo "$1"\n', 0o755);
    expect(seen(await space.run(source))).toEqual(seen(await space.bash(source)));
  });
});

describe('inherits from its caller', () => {
  test.each([
    ['descriptors', 'exec 3</dev/null 7<<<seven', 'cat <&7; ls /proc/self/fd'],
    ['closed streams', 'exec <&-', 'ls /proc/self/fd/; read -r line'],
    ['ignored signals', "trap '' INT PIPE CHLD", 'trap; grep SigIgn /proc/self/status'],
    ['limits', 'ulimit -Sn 77; umask 027', 'ulimit -Sn; umask'],
    [
      "Node's variables",
      'export NODE_OPTIONS=--require=/no/such NODE_EXTRA_CA_CERTS=/no/such',
      'env | grep NODE_ | sort',
    ],
    ['bytes that are not UTF-8', "export ODD=$'\\xff'", 'printenv ODD | od -An -tx1'],
  ])('%s', async (_name, setup, source) => {
    const space = workspace();
    const viaCaller = (...argv: string[]) =>
      space.spawn('bash', ['--norc', '-c', `${setup}; exec "$@"`, '-', ...argv, source]);
    expect(seen(await viaCaller(GUARD, 'run', '--'))).toEqual(seen(await viaCaller('bash', '--norc', '-c')));
  });
});

test('adds nothing to the environment, and takes nothing away', async () => {
  const space = workspace();
  // Printing the environment is something that the policy asks about.
  const guarded = await space.guard(['run', '--on-ask', 'run', '--', 'env | sort']);
  expect(seen(guarded)).toEqual(seen(await space.bash('env | sort')));
});

test('passes source and arguments that are not UTF-8 byte for byte', async () => {
  const caller = `"$0" run -- $'/usr/bin/printf %s a\\xff'; "$0" run -- printf %s $'\\xfe'`;
  const { stdout, stderr } = await workspace().spawn('bash', ['--norc', '-c', caller, GUARD], { encoding: 'latin1' });
  expect({ stdout, stderr }).toEqual({ stdout: 'a\xff\xfe', stderr: '' });
});

test('carries binary data both ways', async () => {
  const input = randomBytes(1 << 20);
  const { stdout } = await workspace().run('cat', { input, encoding: 'buffer' });
  expect(input.equals(stdout)).toBe(true);
});

test('streams, and lets the reader see a closed stdout before the command ends', async () => {
  const child = workspace().run('cat; exec >&-; read -r -u 3', { stdio: ['pipe', 'pipe', 'pipe', 'pipe'] });
  const output = transcriptOf(child.stdout);
  child.stdin.write('early\n');
  await eventually(output).toBe('early\n');
  child.stdin.end();
  await eventually(() => child.stdout.readableEnded).toBe(true);
  child.stdio[3].write('go\n');
  expect((await child).exitCode).toBe(0);
});

test('dies of SIGPIPE when its reader leaves', async () => {
  const { stdout } = await workspace().spawn('bash', [
    '--norc',
    '-c',
    '"$0" run -- yes | head -1; echo "${PIPESTATUS[0]}"',
    GUARD,
  ]);
  expect(stdout).toBe('y\n141\n');
});
