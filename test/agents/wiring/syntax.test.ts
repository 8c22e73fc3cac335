import fc from 'fast-check';
import { expect, test } from 'vitest';
import { stringify } from 'yaml';
import { Entries } from '../../../src/agents/wiring/entries.ts';
import { syntaxOf } from '../../../src/agents/wiring/syntax.ts';

const HOOK = { command: 'guard hook', timeout: 1 };

async function roundTrip(path: string, text: string) {
  const syntax = await syntaxOf(path);
  const entries = new Entries(path, syntax, text, /guard hook/, []);
  const part = { kind: 'item', path, at: ['hooks', 'pre'], value: HOOK } as const;
  const before = syntax.parse(path, text) as { hooks?: { pre?: object[] } } | undefined;
  entries.settle(part);
  const after = syntax.parse(path, entries.text);
  expect(after).toEqual({
    ...before,
    hooks: { ...before?.hooks, pre: expect.arrayContaining([HOOK, ...(before?.hooks?.pre ?? [])]) },
  });
  entries.settle({ ...part, value: undefined });
  expect(entries.text).toBe(text);
}

test.each([
  '{}',
  '{\n}\n',
  '{ }',
  '{"a":1}',
  '{ "hooks": { "pre": [ {"command": "mine"} ] } }',
  '{"hooks":{"pre":[]}}',
  '{"a":1,}',
  '// top\n{\n\t"a": 1 // why\n\t// last\n}\n',
  '{\r\n    "a": [1,2,\r\n 3],\r\n    "hooks": {},\r\n}',
  '{\n  // only a comment\n}',
  '{ /* only a comment */ }',
  '{\n  "hooks": {\n    "pre": [\n      {"command": "mine"} /* , */\n    ]\n  }\n}',
  '{"a": 1,\n "b": 2}',
])('JSON %j comes back byte for byte', (text) => roundTrip('a.json', text));

test.each([
  '',
  '# only a comment\n',
  '# no ending',
  'model: x',
  '---\nmodel:   "x"   # why\n\n# last\n',
  'a:\r\n    - 1\r\nhooks:\r\n    post: []\r\nb: 2\r\n',
  'hooks: {}\nb: 1\n',
  'a: 1\r\nhooks:\n  post: []\nb: 1\r\n',
  'hooks:\nb: 1\n',
  'hooks:   # none yet\nb: 1\n',
  'hooks:\n  pre: []\n',
  'hooks:\n  pre:\n',
  'hooks:\n  pre: [{command: mine}]\n',
  'hooks:\n  pre:\n  - command: mine # why\n    timeout: 2\n  # after\nb: 1\n',
  'prompt: |\n  one\n\n  two\n',
  'a: &x {b: 1}\nc: *x\n...\n',
])('YAML %j comes back byte for byte', (text) => roundTrip('a.yaml', text));

test('any settings come back byte for byte', async () => {
  const settings = fc.dictionary(fc.stringMatching(/^[a-g]{1,4}$/), fc.jsonValue({ maxDepth: 2 }), { maxKeys: 4 });
  await fc.assert(
    fc.asyncProperty(settings, fc.constantFrom(0, 2, 4), async (value, indent) => {
      await roundTrip('a.json', JSON.stringify(value, null, indent));
      await roundTrip('a.yaml', stringify(value, { indent: indent || 3 }));
    }),
    { seed: 1, numRuns: 100 },
  );
});

test.each([
  ['{"a": [{"own": 1}, 2]}', '{"a": [2]}'],
  ['{"a": [\n  1, // one\n  {"own": 1},\n  2 // two\n]}', '{"a": [\n  1, // one\n  2 // two\n]}'],
  ['{"a": [\n  1, // one\n  {"own": 1}]}', '{"a": [\n  1 // one\n  ]}'],
])('an entry that was moved about in %j still comes out', async (text, expected) => {
  const { parse, remove } = await syntaxOf('a.json');
  const index = (parse('a.json', text) as { a: { own?: 1 }[] }).a.findIndex((item) => item.own);
  expect(remove(text, ['a', index])).toBe(expected);
});
