import { execFileSync } from 'node:child_process';
import { describe, expect, test } from 'vitest';
import { parsePython } from '../../../src/programs/inline/python/parse.ts';
import { facts, testCode } from './facts.ts';

/** For some modules of the standard library: the source, and each call of a plain name with its count of arguments. */
const JUDGE = `
import ast, importlib.util, json
def calls(source):
    nodes = [node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.Call)]
    return [f'{node.func.id}/{len(node.args)}' for node in nodes if isinstance(node.func, ast.Name)]
names = 'argparse asyncio.base_events dataclasses pathlib statistics subprocess tokenize traceback typing'.split()
sources = [open(importlib.util.find_spec(name).origin, encoding='utf8').read() for name in names]
print(json.dumps([[source, calls(source)] for source in sources]))`;

function callsIn(node, found = new Set()) {
  if (node?.is === 'call') found.add(`${node.callee.name}/${node.args.length}`);
  if (typeof node === 'object') for (const child of Object.values(node)) callsIn(child, found);
  return found;
}

test('finds every call that Python finds in its own library', () => {
  const modules = JSON.parse(execFileSync('python3', ['-I', '-c', JUDGE], { encoding: 'utf8', maxBuffer: 2 ** 24 }));
  for (const [source, calls] of modules) {
    const found = callsIn(parsePython(source));
    expect(found).not.toContain('syntax error/0');
    expect(calls.filter((call) => !found.has(call))).toEqual([]);
  }
});

test.each([
  'if a:\n\tpass\nelif b: pass\n\n  # note\nelse:\n\tRUN',
  'try: pass\nexcept* (A, B) as e: pass\nfinally: RUN',
  'while a: break\nelse: RUN',
  'async def f[T: int](a, /, *, b: T = 1, **c) -> T:\n  async with (a as x, b as y,): await RUN',
  'def f(a=RUN): pass',
  'def f(a: RUN): pass',
  '@wraps(RUN)\nclass A(B, metaclass=C): ...',
  'match a, b:\n  case [1, *rest] | {"a": A(b=c)} as d if c:\n    RUN',
  'match = type = 1; match(print)[1]; RUN;',
  'type A[T] = list[T]\nRUN',
  'x = [y async for y, *z in a if y if z for w in (RUN,)]',
  'x: int = a[1:, ::2, ...] if not b is not c else -2 ** ~RUN',
  'x = {**a, 1: lambda *b, c=1: (d := RUN)}, {1, *a}',
  'x = 1if 0x_f else 1_0.e-3j + \\\n  .5 @ RUN',
  `x = r'\\'' """a"b""\n""" b'#'; RUN`,
  'x = f"{{ {a!r:>{RUN}} {b = } {c != d} }}"',
  'x = f"{", ".join([f"{RUN}"])}" rf"\\{a}" f"\\N{EM DASH}"',
  '# note\rRUN\r\n',
  'print "a", RUN',
])('%j is read through', (code) => {
  const source = `import os\n${code.replace('RUN', 'os.system("id")')}`;
  expect(facts(['python3', '-c', source])).toEqual(['sh: id']);
});

test.each(['x = "a', "x = '''a", 'f"{a"', 'f"a}"', 'if a:\nb', 'else: a', 'a b', 'x = (1]', 'a = $b', 'def f: a'])(
  '%j is a hole',
  (code) => expect(facts(['python3', '-c', code])).toEqual(['hole']),
);

describe('what the syntax means', () =>
  testCode(
    ['python3', '-c'],
    [
      ['import os; ｏｓ.ｓｙｓｔｅｍ("id")', 'sh: id'],
      ['import os; os.system("\\x69" \'\\U00000064\')', 'sh: id'],
      ['import os; os.system("\\N{LATIN SMALL LETTER I}d")', 'hole'],
      ['import os; os.system("a" + "%s" % "b" + "c")', 'sh: abc'],
      ['import subprocess; subprocess.run(["x", "git", "log"][1:])', 'git log'],
      ['import subprocess; subprocess.run(["id", "git"][:1])', 'hole'],
      ['import subprocess\nc = ["id", "who"]\ndel c[0]\nsubprocess.run(c)', 'hole'],
      ['import os\nc = "id"\ndef f(c=c): os.system(c)\nc = "who"\nf()', 'sh: id'],
      ['import os\ndef f(*a, c="id"): os.system(c)\nf("x", "y")', 'sh: id'],
      ['import os\nc = "id"\nmatch input():\n  case c: os.system(c)', 'hole'],
    ],
  ));
