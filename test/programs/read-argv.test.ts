import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { readArgv } from '../../src/programs/read-argv.ts';
import type { CommandSpec } from '../../src/programs/spec.ts';
import { concat, showWord, unknownWord, unknownWords, type Word } from '../../src/programs/word.ts';

const SPEC: CommandSpec = {
  options: '-f --force, -r -R --recursive, --format=, -o --output=write, --color[=], -NUM -n --lines=, --arg==',
};
const TEXT = unknownWord('variable');

function read(args: string | Word[], spec = SPEC) {
  const { call } = readArgv('tool', spec, ['tool', ...(typeof args === 'string' ? args.split(' ') : args)]);
  const options = call.options.map(
    ({ name, value, unlisted }) => `${unlisted ? '?' : ''}${name}${value === undefined ? '' : `=${showWord(value)}`}`,
  );
  return { call, text: [...call.subcommands, ...options, '|', ...call.operands.map(showWord)].join(' ') };
}

describe('readArgv', () => {
  it.each([
    ['-fR a', '--force --recursive | a'],
    ['a --rec b', '--recursive | a b'],
    ['--for', '?--for |'],
    ['-fofile', '--force --output=file |'],
    ['-o -f', '--output=-f |'],
    ['--output= a', '--output= | a'],
    ['--color a', '--color | a'],
    ['--color=never', '--color=never |'],
    ['-20', '--lines=20 |'],
    ['--arg name value a', '--arg=value | a'],
    ['-- -f --', '| -f --'],
    ['- -z', '?-z | -'],
    ['-o', '--output |'],
  ])('reads %s', (args, expected) => expect(read(args).text).toBe(expected));

  it.each([
    [{ optionsFirst: true }, '-f a -r', '--force | a -r'],
    [{ noAbbreviations: true }, '--rec', '?--rec |'],
    [{ singleDash: true }, '-force -output x', '--force --output=x |'],
    [{ noOptions: true }, '-f --', '| -f --'],
  ])('follows %o', (syntax, args, expected) => expect(read(args, { ...SPEC, syntax }).text).toBe(expected));

  it('gives subcommands their canonical names and their parents’ options', () => {
    const spec = { ...SPEC, subcommands: { 'remove|rm': { options: '-a --all' } } };
    expect(read('-f rm -ar x', spec).text).toBe('remove --force --all --recursive | x');
  });

  it.each<[Word[], boolean]>([
    [[TEXT], true],
    [[concat('-f', TEXT)], true],
    [['-o', unknownWords('variable')], true],
    [['-o', TEXT], false],
    [[concat('--output=', TEXT)], false],
    [[concat('./', TEXT)], false],
    [['--', TEXT], false],
  ])('knows when an unknown word may be an option (%#)', (args, uncertain) => {
    expect(read(args).call.uncertain).toBe(uncertain);
  });

  it('reads every spelling of a call alike', () => {
    const value = fc.string({ minLength: 1 });
    const flag = fc.constantFrom(['-r'], ['-R'], ['--recursive'], ['--recu']);
    const item = fc.oneof(
      flag.map((words) => ({ words, option: { name: '--recursive', value: undefined } })),
      value.chain((text) =>
        fc
          .constantFrom(['-o', text], [`-o${text}`], ['--output', text], [`--out=${text}`])
          .map((words) => ({ words, option: { name: '--output', value: text } })),
      ),
      value.filter((text) => !text.startsWith('-')).map((text) => ({ words: [text], option: undefined })),
    );
    fc.assert(
      fc.property(fc.array(item), (items) => {
        const { call } = read(items.flatMap(({ words }) => words));
        expect(call.options).toEqual(items.flatMap(({ option }) => option ?? []));
        expect(call.operands).toEqual(items.flatMap(({ words, option }) => (option ? [] : words)));
      }),
      { seed: 1 },
    );
  });

  it('takes all that follows -- for operands', () => {
    fc.assert(
      fc.property(fc.array(fc.oneof(fc.string(), fc.constantFrom('-f', '--', '--force'))), (words) => {
        expect(read(['--', ...words]).call.operands).toEqual(words);
      }),
      { seed: 1 },
    );
  });
});
