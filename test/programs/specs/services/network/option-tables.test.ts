import { execFileSync } from 'node:child_process';
import { expect, it } from 'vitest';
import { interpretArgv } from '../../../../support/interpret.ts';

const takesValue = (program: string, option: string) =>
  interpretArgv([program, option, 'next']).call.operands.length === 0;

// A switch taken for an option with a value would hide the operand after it.
it.each([
  ['curl', ['--help', 'all'], /^ +(?:(-\S), )?(--[\w.-]+)( [<[])?/gm],
  ['wget', ['--help'], /^ +(?:(-\w+), +)?(--[\w-]+)(=)?/gm],
  ['rsync', ['--help'], /^()(--[\w-]+)(=)?/gm],
])("agrees with %s's own help", (program, args, pattern) => {
  const entries = [...execFileSync(program, args, { encoding: 'utf8' }).matchAll(pattern)];
  const wrong = entries.flatMap(([, short, long = '', value]) => {
    // wget's help shows no value for --max-redirect, which takes one.
    if (long === '--help' || long === '--max-redirect') return [];
    const shortIsWrong = short && takesValue(program, short) !== Boolean(value);
    return shortIsWrong || (!value && takesValue(program, long)) ? [long] : [];
  });
  expect(entries.length).toBeGreaterThan(100);
  expect(wrong).toEqual([]);
});
