import { expect, test } from 'vitest';
import { GUARD, workspace } from '../support/workspace.ts';

async function completeInBash(line: string) {
  const words = line.split(' ').map((word) => `'${word}'`);
  const call = `COMP_WORDS=(${words.join(' ')}); COMP_CWORD=${words.length - 1}; _guard; echo "\${COMPREPLY[*]}"`;
  return (await workspace().bash(`source <(${GUARD} completion bash); ${call}`)).stdout.trim().split(' ');
}

test.each([
  ['guard ex', 'explain'],
  ['guard run --ti', '--timeout'],
  ['guard run --mode au', 'audit'],
  ['guard guards sh', 'show'],
  ['guard docs pol', 'policy'],
  ['guard run -- basenam', 'basename'],
])('Bash completes %j', async (line, expected) => expect(await completeInBash(line)).toContain(expected));

test('fish completes commands and options', async () => {
  const script = `${GUARD} completion fish | source; complete -C 'guard ex'; complete -C 'guard check --ba'`;
  expect((await workspace().spawn('fish', ['--no-config', '-c', script])).stdout).toMatch(/^explain\t.*\n--batch/);
});

test('zsh completes options', async () => {
  const stubs = 'compdef() { :; }; compadd() { print -l -- "${@:2}"; }';
  const script = `${stubs}; source <(${GUARD} completion zsh); words=(guard check --ba) CURRENT=3 PREFIX=--ba; _guard`;
  expect((await workspace().spawn('zsh', ['-fc', script])).stdout.split('\n')).toContain('--batch');
});

test('an unknown shell is a usage error', async () => {
  expect((await workspace().guard(['completion', 'csh'])).exitCode).toBe(2);
});
