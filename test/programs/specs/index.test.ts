import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { optionTable } from '../../../src/programs/option-table.ts';
import type { CommandSpec } from '../../../src/programs/spec.ts';
import { BUILT_IN_SPECS } from '../../../src/programs/specs/index.ts';
import { concat, unknownWord, unknownWords } from '../../../src/programs/word.ts';
import { interpretArgv } from '../../support/interpret.ts';

const ROLES = 'text read list write edit mkdir delete permissions chdir command shell program'.split(' ');
/** Some specs nest without end. */
const MAX_DEPTH = 4;

const repeated = (names: string[]) => names.filter((name, at) => names.indexOf(name) !== at);

function faultsOf(spec: CommandSpec, path: string, inherited: string[] = [], depth = 0): string[] {
  const entries = [...optionTable(spec).values()];
  const spellings = (spec.options ?? '').split(',').flatMap((item) => item.replace(/[=[].*/s, '').match(/\S+/g) ?? []);
  const subcommands = Object.entries(depth < MAX_DEPTH ? (spec.subcommands ?? {}) : {});
  const reachable = [...inherited, ...entries.map(({ name }) => name)];
  const below = subcommands.flatMap(([, child]) => [...optionTable(child).values()].map(({ name }) => name));
  const operandLists = [spec, ...Object.values(spec.when ?? {})].map(({ operands }) => operands?.split(' ') ?? []);
  const roles = [...entries.map(({ role }) => role), ...operandLists.flat().map((role) => role.replace('...', ''))];
  const conditions = Object.keys(spec.when ?? {}).flatMap((key) => key.split('|'));
  return [
    ...[
      ...roles.filter((role) => !ROLES.includes(role)).map((role) => `unknown role ${role}`),
      ...operandLists.filter((list) => list.filter((role) => role.endsWith('...')).length > 1).map(() => 'two lists'),
      ...spellings.filter((spelling) => !spelling.startsWith('-')).map((spelling) => `${spelling} is no option`),
      ...repeated(subcommands.flatMap(([key]) => key.split('|'))).map((name) => `subcommand ${name} twice`),
      ...conditions
        .filter((name) => ![...reachable, ...below].includes(name))
        .map((name) => `${name} is not canonical`),
    ].map((fault) => `${path}: ${fault}`),
    ...subcommands.flatMap(([key, child]) => faultsOf(child, `${path} ${key}`, reachable, depth + 1)),
  ];
}

describe('the built-in specs', () => {
  it('claim no name twice', () => {
    expect(repeated(BUILT_IN_SPECS.flatMap(({ name }) => name.split('|')))).toEqual([]);
  });

  it('are well formed', () => {
    expect(BUILT_IN_SPECS.flatMap((spec) => faultsOf(spec, spec.name.split('|')[0] ?? ''))).toEqual([]);
  });

  it('would be caught if they were not', () => {
    const spec = { options: '-f force, -o=wirte', operands: 'read... write...', when: { '-x': {} } };
    expect(faultsOf(spec, 'tool')).toHaveLength(4);
  });

  it('read any arguments without throwing', () => {
    const text = unknownWord('variable');
    const odd = [
      '',
      '-',
      '--',
      '{}',
      ';',
      '(',
      'a=b',
      '__proto__',
      'constructor',
      text,
      concat('-', text),
      concat('a/', text),
    ];
    for (const spec of BUILT_IN_SPECS) {
      const names = Object.keys(spec.subcommands ?? {}).flatMap((key) => key.split('|'));
      const word = fc.constantFrom(...odd, unknownWords('input'), ...optionTable(spec).keys(), ...names);
      for (const args of fc.sample(fc.array(word, { maxLength: 6 }), { seed: 1, numRuns: 40 })) {
        const argv = [spec.name.split('|')[0] as string, ...args];
        expect(() => interpretArgv(argv, { files: {} }), JSON.stringify(argv)).not.toThrow();
      }
    }
  });
});
