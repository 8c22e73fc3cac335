import { describe, expect, it } from 'vitest';
import { unknownWord } from '../../src/programs/word.ts';
import { interpretArgv } from '../support/interpret.ts';

describe('--help', () => {
  it('changes nothing', () => {
    expect(interpretArgv('rm -rf a --help')).toMatchObject({ files: [], conduct: { inert: true } });
  });

  it('is not believed where it may be a value or an operand', () => {
    expect(interpretArgv('rm --unheard-of --help a').files).toEqual(['delete a']);
    expect(interpretArgv(['rm', unknownWord('variable'), 'a', '--help']).files).toContain('delete a');
    expect(interpretArgv('rm a --help', { env: { POSIXLY_CORRECT: '1' } }).files).toEqual(['delete a']);
  });
});

describe('harmless', () => {
  it('is cancelled by an unlisted option, unless none can do harm', () => {
    expect(interpretArgv('sort --unheard-of').conduct.harmless).toBe(false);
    expect(interpretArgv('sort --version').conduct.harmless).toBe(true);
    expect(interpretArgv('ls --unheard-of').conduct.harmless).toBe(true);
  });
});
