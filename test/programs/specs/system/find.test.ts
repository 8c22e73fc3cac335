import { describe, expect, it } from 'vitest';
import { unknownWord } from '../../../../src/programs/word.ts';
import { interpretArgv } from '../../../support/interpret.ts';

describe('find', () => {
  it.each([
    ['find -delete', false],
    ['find . -type f -mindepth 1 -delete', false],
    ['find . -name * -delete', false],
    ['find . -delete -name a', false],
    ['find . ! -name a -delete', false],
    ['find . -name a -o -delete', false],
    ['find . ( -name a -o -type f ) -delete', false],
    ['find . -type f -exec rm {} +', false],
    ['find . -name a -delete', true],
    ['find . ( -name a -o -mtime +3 ) -delete', true],
    ['find . -path ./a -prune -o -empty -delete', true],
  ])('%s is selective: %s', (command, selective) => {
    const { conduct } = interpretArgv(command);
    expect(conduct.files.at(-1)).toEqual({ access: 'delete', path: '.', recursive: true, selective });
    expect(conduct.harmless).toBe(false);
  });

  it.each([
    ['find src -exec wc {} +', 'wc src<text>'],
    ['find -L src -name *.c -exec cp {} {}.bak ;', 'cp src/<text>.c src/<text>.c.bak'],
    ['find a b -ok echo + ;', 'echo +'],
    ['find src -execdir ls {} ;', 'ls ./<text>'],
  ])('%s', (command, run) => expect(interpretArgv(command).runs).toEqual([run]));

  it('is harmless while it only looks', () => {
    expect(interpretArgv('find . -name -delete -printf -exec').conduct.harmless).toBe(true);
    expect(interpretArgv('find . -fprint out')).toMatchObject({
      files: ['list .', 'write out'],
      conduct: { harmless: false },
    });
    expect(interpretArgv(['find', '.', '-type', 'f', unknownWord('variable')]).conduct.harmless).toBe(false);
  });

  it('tells xargs what its paths look like', () => {
    const stdin = interpretArgv('find src -name *.c -print0').conduct.prints;
    expect(interpretArgv('xargs -0 wc', { stdin }).runs).toEqual(['wc src/<text>.c']);
    expect(interpretArgv('xargs wc', { stdin }).runs).toEqual(['wc <words>']);
  });
});
