import fc from 'fast-check';
import { afterAll, expect, test } from 'vitest';
import { analyze } from '../../src/analysis/analyze.ts';
import { bashOracle } from '../support/bash-oracle.ts';
import { generatedScript } from '../support/generated-scripts.ts';
import { quote } from '../support/rewrites.ts';
import { HOST, programs } from './support.ts';

const oracle = bashOracle();
afterAll(oracle.dispose);

test('no generated script starts a program in real Bash that is neither predicted nor warned of', {
  timeout: 180_000,
}, () => {
  fc.assert(
    fc.property(generatedScript, (script) => {
      const { analysis, missed } = oracle.trial(script);
      if (analysis.findings.length === 0) expect(missed).toEqual([]);
    }),
    { seed: 1, numRuns: 300, endOnFailure: true },
  );
});

const SPELLINGS: ((word: string) => string)[] = [
  quote,
  (word) => `"${word.replace(/["$`\\]/g, '\\$&')}"`,
  (word) => word.replace(/./g, '\\$&') || "''",
  (word) => `$'${word.replace(/./g, (character) => `\\x${character.charCodeAt(0).toString(16)}`)}'`,
  (word) => `"$(printf %s ${quote(word)})"`,
  (word) => `\${unset:-${quote(word)}}`,
];
const SETTINGS: ((command: string) => string)[] = [
  (command) => `( ${command} )`,
  (command) => `{ ${command}; } 2>&1`,
  (command) => `true && ${command}`,
  (command) => `if :; then ${command}; fi`,
  (command) => `f${command.length}() { ${command}; }; f${command.length}`,
  (command) => `for _ in 1; do ${command}; done`,
  (command) => `eval ${quote(command)}`,
  (command) => `code=${quote(command)}; bash -c "$code"`,
  (command) => `bash <<<${quote(command)}`,
  (command) => `: "$( ${command})"`,
];

test('equivalent rewrites of a command predict the same thing', () => {
  const word = fc.tuple(
    fc.string({ unit: fc.constantFrom(...`ab -*$'"\\;{,}~`), maxLength: 5 }),
    fc.constantFrom(...SPELLINGS),
  );
  fc.assert(
    fc.property(
      fc.constantFrom(...SPELLINGS),
      fc.array(word, { maxLength: 3 }),
      fc.array(fc.constantFrom(...SETTINGS), { maxLength: 3 }),
      (spellName, words, settings) => {
        const command = [spellName('tool'), ...words.map(([text, spell]) => spell(text))].join(' ');
        const source = settings.reduce((inner, setting) => setting(inner), command);
        expect(programs(source).filter((line) => !line.startsWith('bash'))).toEqual([
          ['tool', ...words.map(([text]) => text)].join('|'),
        ]);
      },
    ),
    { seed: 2, numRuns: 1000 },
  );
});

test('no jumble of shell syntax makes it throw', () => {
  const token = fc.constantFrom(
    ...'$( ) ` " \' ${ } $(( )) [[ ]] [ ] { , .. ; & | < > << = \\ # * ~ ! @ : a 1 if then fi for do done case in esac eval'.split(
      ' ',
    ),
    ' ',
    '\n',
  );
  fc.assert(
    fc.property(fc.string({ unit: token, maxLength: 30, size: 'medium' }), (source) => {
      expect(analyze(source, HOST).source).toBe(source);
    }),
    { seed: 3, numRuns: 3000 },
  );
});
