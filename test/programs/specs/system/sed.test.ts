import { spawnSync } from 'node:child_process';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { readSedScript } from '../../../../src/programs/specs/system/sed-script.ts';
import { concat, unknownWord } from '../../../../src/programs/word.ts';
import { interpretArgv } from '../../../support/interpret.ts';

const TEXT = unknownWord('variable');

describe('sed', () => {
  it.each([
    '1,20p',
    '/e/,+3{s/a/e/g;p}',
    's/[/]w x/e/',
    '$!N;y/ew/we/',
    '1a e id; w x',
    ':a;N;$!ba',
    '\\,e,Id',
    '# e id',
  ])('%s only reads', (script) => {
    expect(interpretArgv(['sed', script, 'a'])).toMatchObject({
      files: ['read a'],
      runs: [],
      conduct: { harmless: true },
    });
  });

  it('finds the files and commands in a script', () => {
    expect(interpretArgv(['sed', '-e', 's/a/b/gw out', '-e', '2r in', '-e', '1e id -u'])).toMatchObject({
      files: ['read in', 'write out'],
      runs: ['sh: id -u'],
      conduct: { harmless: false },
    });
    expect(interpretArgv('sed -f x.sed', { files: { '/repo/x.sed': 'p\ne id\n' } }).runs).toEqual(['sh: id']);
    expect(interpretArgv('sed -i.bak s/a/b/ a').files).toEqual(['edit a']);
  });

  it.each([[['e']], [['s/.*/id/e']], [[TEXT]], [['-f', 'missing.sed']]])('has a hole in %j', (args) => {
    const { conduct, runs } = interpretArgv(['sed', ...args]);
    expect([conduct.holes.length, conduct.harmless, runs]).toEqual([1, false, []]);
    expect(interpretArgv(['sed', '--sandbox', ...args]).conduct.holes).toEqual([]);
  });

  it('ends a label where sed does', () => {
    expect(interpretArgv(['sed', ':x\ri;e id']).runs).toEqual(['sh: id']);
    expect(interpretArgv(['sed', ':x#;a\\\ne id']).runs).toEqual(['sh: id']);
  });

  it('is not held back by a --sandbox that follows the script', () => {
    expect(interpretArgv(['sed', '-e', 'e id', '--sandbox']).runs).toEqual(['sh: id']);
  });

  it('neither vouches for a value within a script nor calls it a hole', () => {
    expect(interpretArgv(['sed', concat('s/a/', TEXT, '/')]).conduct).toMatchObject({ holes: [], harmless: false });
  });

  // With --sandbox, sed rejects exactly the scripts that have `e`, `r` or `w`, and runs none of them.
  it('agrees with GNU sed on which scripts reach outside', () => {
    const token = fc.constantFrom(
      ...'s/a/b/ s/ s, / , [ ] [^ \\ \n ; ; e w r p a i y/a/b/ { } # 1 $ ! :x b g'.split(' '),
      ' ',
    );
    for (const tokens of fc.sample(fc.array(token, { minLength: 1, maxLength: 7 }), { seed: 1, numRuns: 600 })) {
      const script = tokens.join('');
      const real = spawnSync('sed', ['--sandbox', '-n', '-e', script], {
        input: '',
        encoding: 'utf8',
        env: { PATH: '/usr/bin:/bin' },
      });
      const actions = readSedScript(script);
      const reaches =
        actions && (actions.runsInput || [...actions.reads, ...actions.writes, ...actions.commands].length > 0);
      if (real.status === 0) expect(reaches, script).toBe(false);
      else if (real.stderr.includes('sandbox')) expect(reaches, script).not.toBe(false);
    }
  });
});
