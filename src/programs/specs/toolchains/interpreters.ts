import type { Call } from '../../call.ts';
import type { Conduct } from '../../conduct.ts';
import { AWK } from '../../inline/awk/library.ts';
import { decodeEscapes } from '../../inline/escapes.ts';
import type { Language } from '../../inline/language.ts';
import { PERL } from '../../inline/perl/library.ts';
import { RUBY } from '../../inline/ruby/library.ts';
import type { CommandSpec, ProgramSpec, Surroundings } from '../../spec.ts';
import { concat, isKnown, joinWords, leadingText, splitAssignment, type Word } from '../../word.ts';
import { NOT_HARMLESS } from '../shared/traits.ts';
import { namesCodeFile, namesScript, runsCodeWord, runsScript } from './script.ts';
import { onlyDescribesItself } from './traits.ts';

/** Digits follow `-0` and `-l` inside a cluster. */
const DIGITS = '-0, -1, -2, -3, -4, -5, -6, -7';

export const INTERPRETER_SPECS: readonly ProgramSpec[] = [
  {
    name: 'awk|gawk|mawk|nawk|original-awk',
    syntax: { optionsFirst: true },
    options: `-F --field-separator=, -v --assign=, -f --file=, -E --exec=, -e --source=, -i --include=, -l --load=, -W=,
      -b --characters-as-bytes, -c --traditional, -P --posix, -r --re-interval, -M --bignum, -k --csv, -S --sandbox,
      -n --non-decimal-data, -o --pretty-print[=], -p --profile[=], -d --dump-variables[=], -D --debug[=], -V --version`,
    harmless: true,
    when: { '--pretty-print|--profile|--dump-variables|--debug|-W': NOT_HARMLESS },
    refine: refineAwk,
  },
  {
    name: 'perl',
    syntax: { optionsFirst: true },
    options: `-E -e=, -m -M[=], -I=, -i[=], -F[=], -C[=], -x[=], -d[=], -V[=], -a, -c, -g, -l, -n, -p, -s, -S, -t, -T, -w,
      -W, -X, -v --version, ${DIGITS}`,
    refine(call, conduct, surroundings): void {
      // `-MFoo=a,b` is `use Foo` with arguments, and anything after the name is code.
      const uses = call
        .values('-M')
        .map((module) => concat('use ', isKnown(module) ? module.replace(/^-|=.*/s, '') : module, ';'));
      runsLineProcessor(PERL, uses, call, conduct, surroundings);
    },
  },
  {
    name: 'ruby|jruby',
    syntax: { optionsFirst: true, noAbbreviations: true },
    options: `-e=, -r=, -I=, -C=chdir, -E --encoding=, -i[=], -F[=], -W[=], -x[=], -a, -c, -d, -l, -n, -p, -s, -S, -w,
      -v --version, ${DIGITS}`,
    refine(call, conduct, surroundings): void {
      const requires = call.values('-r').map((library) => concat("require '", library, "'"));
      runsLineProcessor(RUBY, requires, call, conduct, surroundings);
    },
  },
  {
    name: 'php',
    ...unfollowed('-r --run=, -f --file=, -d --define=, -c --php-ini=, -S --server=, -t --docroot=', '--run'),
  },
  { name: 'lua|luajit', ...unfollowed('-e=, -l=, -i, -v --version', '-e') },
  { name: 'Rscript|julia|elixir|groovy|scala|osascript', ...unfollowed('--eval -e=', '-e') },
  { name: 'tclsh|wish|expect|guile', ...unfollowed('-c=, -f --file=', '-c') },
  {
    name: 'java',
    scope: 'open',
    syntax: { optionsFirst: true, singleDash: true },
    options:
      '-cp -classpath --class-path=, -p --module-path=, -m --module=, --add-opens=, --add-modules=, --source=, -jar',
    refine({ operands: [main] }, conduct): void {
      if (main !== undefined && (!isKnown(main) || /\.(jar|java)$/.test(main))) namesCodeFile(main, conduct);
    },
  },
];

/** An interpreter whose language is not read: it is open, whatever its code. */
function unfollowed(options: string, codeOption: string): CommandSpec {
  return {
    scope: 'open',
    syntax: { optionsFirst: true },
    options,
    refine(call, conduct): void {
      for (const word of call.values(codeOption)) conduct.code.push({ in: 'word', word });
      if (!call.has(codeOption)) namesScript([...call.values('--file'), ...call.operands], conduct);
    },
  };
}

/** Perl, and Ruby after it: `-n` and `-p` loop over the operands, and `-i` rewrites them. */
function runsLineProcessor(
  language: Language,
  preamble: readonly Word[],
  call: Call,
  conduct: Conduct,
  surroundings: Surroundings,
): void {
  if (onlyDescribesItself(call, conduct, '--version')) return;
  if (call.has('-I', '-d')) conduct.scope = 'open';
  const launch = { language, program: call.argv[0] ?? call.program, args: call.operands };
  const lines = call.values('-e');
  const inputs = lines.length > 0 ? call.operands : call.operands.slice(1);
  if (call.has('-i', '-n', '-p', '-a', '-F')) {
    for (const path of inputs) if (path !== '-') conduct.uses(call.has('-i') ? 'edit' : 'read', path);
  }
  if (lines.length > 0)
    runsCodeWord({ ...launch, code: joinWords([...preamble, ...lines], '\n') }, conduct, surroundings);
  else {
    if (preamble.length > 0) runsCodeWord({ ...launch, code: joinWords(preamble, '\n') }, conduct, surroundings);
    runsScript(launch, conduct, surroundings);
  }
}

function refineAwk(call: Call, conduct: Conduct, surroundings: Surroundings): void {
  const files = [...call.values('--file'), ...call.values('--exec')];
  const sources = call.values('--source');
  const operands = [...call.operands];
  if (files.length + sources.length === 0) sources.push(...operands.splice(0, 1));
  const inPlace = call.values('--include').some((name) => name === 'inplace');
  for (const path of [...files, ...call.values('--include'), ...call.values('--load')]) {
    if (path !== 'inplace') namesCodeFile(path, conduct);
  }
  if (inPlace) conduct.harmless = false;
  for (const path of operands) {
    if (path !== '-' && !/^[A-Za-z_]\w*=/.test(leadingText(path))) conduct.uses(inPlace ? 'edit' : 'read', path);
  }
  if (sources.length === 0) return;
  const variables = new Map<string, Word>();
  for (const word of call.values('--assign')) {
    const [name, value = ''] = splitAssignment(word) ?? [];
    if (name !== undefined) variables.set(name, isKnown(value) ? decodeEscapes(value, 'dropped') : value);
  }
  const program = { language: AWK, program: call.program, code: joinWords(sources, '\n'), args: operands, variables };
  runsCodeWord(program, conduct, surroundings);
}
