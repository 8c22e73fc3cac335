import type { Call } from '../../call.ts';
import type { Conduct } from '../../conduct.ts';
import { PYTHON } from '../../inline/python/library.ts';
import type { ProgramSpec, Surroundings } from '../../spec.ts';
import { isKnown, type Word } from '../../word.ts';
import { OPEN } from '../shared/traits.ts';
import { runsCodeWord, runsScript } from './script.ts';
import { onlyDescribesItself } from './traits.ts';

/** Modules of the standard library that share their name with a program and nothing else. */
const NAMESAKES =
  /^(base64|gzip|tarfile|zipfile|uuid|timeit|time|stat|trace|test|calendar|code|token|site|cmd|random)$/;

const SELF_CONTAINED = ['json.tool', 'http.server', 'py_compile', 'compileall'];

export const PYTHON_SPECS: readonly ProgramSpec[] = [
  {
    name: 'python|pypy|pypy3',
    // `-c` and `-m` end the options, so a value that is not attached is read as the first operand.
    syntax: { optionsFirst: true, noAbbreviations: true },
    options: `-c[=], -m[=], -W=, -X=, --check-hash-based-pycs=, -b, -B, -d, -E, -i, -I, -O, -P, -q, -s, -S, -u, -v, -x,
      -V --version, -h -? --help`,
    refine: refinePython,
  },
  {
    name: 'json.tool',
    options: '--sort-keys, --no-ensure-ascii, --json-lines, --indent=, --tab, --no-indent, --compact',
    operands: 'read write',
    harmless: true,
  },
  {
    name: 'http.server',
    options: '-b --bind=, -d --directory=, -p --protocol=, --cgi',
    effects: ['network', 'network:listen'],
    when: { '--cgi': OPEN },
  },
  { name: 'py_compile|compileall', operands: 'read...', helpers: ['python*'] },
  { ...OPEN, name: 'ipython|jupyter' },
];

function refinePython(call: Call, conduct: Conduct, surroundings: Surroundings): void {
  if (onlyDescribesItself(call, conduct, '--version', '--help')) return;
  const launch = { language: PYTHON, program: call.argv[0] ?? call.program };
  const mode = call.options.find(({ name }) => name === '-c' || name === '-m');
  if (!mode) {
    runsScript({ ...launch, args: call.operands }, conduct, surroundings);
    return;
  }
  const [subject, ...args] = mode.value === undefined ? call.operands : [mode.value, ...wordsAfter(mode.value, call)];
  if (subject === undefined) return;
  if (mode.name === '-m') runsModule(subject, args, conduct);
  else runsCodeWord({ ...launch, code: subject, args }, conduct, surroundings);
  // It goes on to read statements from standard input.
  if (call.has('-i')) runsScript({ ...launch, args: [] }, conduct, surroundings);
}

/** What follows `-mpip`, options included. */
function wordsAfter(value: Word, call: Call): readonly Word[] {
  const at = call.argv.findIndex((word) => isKnown(word) && isKnown(value) && word[0] === '-' && word.endsWith(value));
  return at < 0 ? call.operands : call.argv.slice(at + 1);
}

function runsModule(module: Word, args: readonly Word[], conduct: Conduct): void {
  if (module === 'base64' && args.some((arg) => arg === '-d' || arg === '-u')) conduct.effects.add('decode');
  if (isKnown(module) && !NAMESAKES.test(module)) conduct.runsCommand([module, ...args], { inProcess: true });
  // Any other module is code from files, even when a closed program has the same name.
  if (!isKnown(module) || !SELF_CONTAINED.includes(module)) conduct.scope = 'open';
}
