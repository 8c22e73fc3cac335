import type { Call } from '../../call.ts';
import type { Conduct } from '../../conduct.ts';
import type { CommandSpec, ProgramSpec } from '../../spec.ts';
import { dropLeading, isKnown, leadingText } from '../../word.ts';
import { OPEN } from '../shared/traits.ts';
import { OWN_ARGUMENTS } from '../shared/words.ts';
import { onlyDescribesItself } from './traits.ts';

const DRIVERS = ['gcc', 'cc', 'g++', 'c++', 'gfortran', 'clang', 'clang++', '*-gcc', '*-g++'];
const LINKERS = ['ld', 'ld.*', '*-ld', '*-ld.*', 'lld', 'mold'];

/** Link-time optimisation calls the driver again. */
const DRIVER_HELPERS = [
  ...['cc1*', 'f951', 'as', '*-as', 'collect2', 'objcopy', 'nm', 'strip', 'dsymutil', 'llvm-*'],
  ...['lto1', 'lto-wrapper'],
  ...LINKERS,
  ...DRIVERS,
];

/** Arguments that have a compiler or linker load code, or read more arguments, from a file. */
const LOADS_CODE = /^(@|-B|--prefix|--?specs|-fplugin|-fpass-plugin|-fmodule-mapper|--ld-path|-load$|-Wl,.*-plugin)/;

const INSPECTOR: CommandSpec = { harmless: true, operands: 'read...', refine: opensOnLoadedCode };

export const COMPILER_SPECS: readonly ProgramSpec[] = [
  {
    name: 'gcc|cc|g++|c++|cpp|c89|c99|gfortran|clang|clang++',
    syntax: { singleDash: true },
    options: `--output -o=write, -MF=write, -include=read, -imacros=read, -T=read, -x=, -I=, -L=, -l=, -D=, -U=, -B=,
      -isystem=, -iquote=, -idirafter=, -isysroot=, -MT=, -MQ=, -u=, -e=, -z=, -Xlinker=, -Xassembler=, -Xclang=,
      -Xpreprocessor=, -target=, -arch=, --param=, -dumpdir=, -dumpbase=, -dumpbase-ext=, -wrapper=, -c, -S, -E, -v,
      --version, -dumpversion, -dumpmachine`,
    operands: 'read...',
    helpers: DRIVER_HELPERS,
    refine: refineDriver,
  },
  { name: 'collect2|lto1', syntax: { noOptions: true }, helpers: DRIVER_HELPERS },
  // The makefile that it writes has a shell recipe to move each partition into place.
  { name: 'lto-wrapper', syntax: { noOptions: true }, helpers: [...DRIVER_HELPERS, 'make', 'sh', 'touch', 'mv'] },
  { name: 'cc1|cc1plus|cc1obj|cc1objplus|f951', syntax: { noOptions: true }, refine: opensOnLoadedCode },
  { name: 'as|nasm|yasm', options: '-o=write, -I=, -f=, --defsym=', syntax: { singleDash: true } },
  {
    name: 'ld|ld.bfd|ld.gold|ld.lld|ld.mold|lld|mold',
    syntax: { singleDash: true },
    options: '--output -o=write, -plugin=',
    helpers: ['lto-wrapper', ...DRIVERS],
  },
  { name: 'ar|llvm-ar', syntax: { noOptions: true }, refine: refineArchiver },
  { name: 'ranlib', operands: 'edit...' },
  {
    name: 'strip',
    options: `-o=write, -R --remove-section=, -K --keep-symbol=, -N --strip-symbol=, -F --target=, -s --strip-all,
      -g -S -d --strip-debug, --strip-unneeded`,
    operands: 'edit...',
    when: { '-o': { operands: 'read...' } },
  },
  {
    name: 'objcopy',
    options: `-I --input-target=, -O --output-target=, -F --target=, -B --binary-architecture=, -j --only-section=,
      -R --remove-section=, -K --keep-symbol=, -N --strip-symbol=, --add-section=, --rename-section=,
      --set-section-flags=, --add-gnu-debuglink=`,
    refine({ operands: [input, output] }, conduct): void {
      if (input !== undefined) conduct.uses(output === undefined ? 'edit' : 'read', input);
      if (output !== undefined) conduct.uses('write', output);
    },
  },
  {
    ...INSPECTOR,
    name: 'nm',
    options: `-a --debug-syms, -A -o --print-file-name, -C --demangle[=], -D --dynamic, -g --extern-only, -S --print-size,
      -n -v --numeric-sort, -u --undefined-only, -U --defined-only, --size-sort, -f --format=, -t --radix=`,
  },
  {
    ...INSPECTOR,
    name: 'objdump',
    options: `-d --disassemble[=], -D --disassemble-all, -h --section-headers, -p --private-headers, -f --file-headers,
      -x --all-headers, -t --syms, -T --dynamic-syms, -r --reloc, -s --full-contents, -C --demangle[=], -j --section=,
      -M --disassembler-options=, -m --architecture=, -b --target=, --no-show-raw-insn`,
  },
  {
    ...INSPECTOR,
    name: 'readelf',
    options: `-a --all, -h --file-header, -l --program-headers, -S --section-headers, -s --symbols, -d --dynamic,
      -n --notes, -r --relocs, -V --version-info, -W --wide, --dyn-syms, -x --hex-dump=, -p --string-dump=`,
  },
  { ...INSPECTOR, name: 'size', options: '-A, -B, -d, -o, -x, -t --totals, --format=' },
  { name: 'addr2line', harmless: true, options: '-e --exe=read, -f --functions, -C --demangle[=], -i --inlines' },
  { name: 'c++filt', harmless: true, options: '-n --no-strip-underscore, -p --no-params, -t --types' },
  { name: 'pkg-config|pkgconf', options: '--cflags, --libs, --modversion, --exists, --variable=, --static' },
  // Procedural macros and annotation processors are code from files.
  { ...OPEN, name: 'rustc|rustdoc', options: '-o=write, --out-dir=, --edition=, -C --codegen=, -V --version' },
  { ...OPEN, name: 'javac|javadoc|kotlinc|scalac', syntax: { singleDash: true }, options: '-d=mkdir, -cp -classpath=' },
  { ...OPEN, name: 'jspawnhelper|ccache|sccache|distcc|libtool|swiftc|ghc|nvcc|protoc', syntax: { noOptions: true } },
];

function refineDriver(call: Call, conduct: Conduct): void {
  if (onlyDescribesItself(call, conduct, '--version', '-v', '-dumpversion', '-dumpmachine')) return;
  opensOnLoadedCode(call, conduct);
  for (const word of call.argv) {
    if (/^-o[^=]/.test(leadingText(word))) conduct.uses('write', dropLeading(word, 2));
  }
  const wrapper = call.value('-wrapper');
  if (wrapper === undefined) return;
  conduct.runsCommand([...(isKnown(wrapper) ? wrapper.split(',') : [wrapper]), ...OWN_ARGUMENTS]);
}

function opensOnLoadedCode(call: Call, conduct: Conduct): void {
  if (!call.argv.some((word) => LOADS_CODE.test(leadingText(word)))) return;
  conduct.scope = 'open';
  conduct.harmless = false;
}

function refineArchiver(call: Call, conduct: Conduct): void {
  const [operation, archive, ...members] = call.operands;
  if (!isKnown(operation) || archive === undefined || operation.startsWith('--')) return;
  const changes = /[dmqr]|^-?s$/.test(operation);
  conduct.uses(changes ? 'edit' : 'read', archive);
  if (/[qr]/.test(operation)) for (const member of members) conduct.uses('read', member);
}
