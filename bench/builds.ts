// Real tools on small generated projects, bare and under `guard run`, with guard's start included.
import { bash, execute, guardRun, interleave, peer, showRatio, withServer, write } from './measure.ts';

const ROUNDS = 9;
const HEADERS = 'errno fcntl limits locale math poll pthread signal stddef termios time wchar'.split(' ');
const FUNCTIONS = 'dup2 fork getcwd memchr memmove mkdir mmap pipe2 realpath select setenv socket strdup strtol uname';

const BUILDS = [
  { name: 'make -j2 on C', needs: ['make', 'cc'], setUp: cProject, limit: 1.05 },
  { name: './configure', needs: ['autoconf', 'cc'], setUp: autoconfProject, limit: 1.2 },
  { name: 'npm test', needs: ['npm'], setUp: nodeProject, limit: 1.05 },
];

export function measure(): void {
  for (const { name, needs, setUp, limit } of BUILDS) {
    if (!needs.every(peer)) continue;
    const source = setUp();
    withServer(() => {
      const cold = ['env', 'GUARD_SERVER=off', ...guardRun(source)];
      const time = interleave(ROUNDS, { bare: bash(source), cold, resident: guardRun(source) });
      showRatio(`${name}, over bare`, time.cold, time.bare, limit);
      showRatio(`${name}, resident, over bare`, time.resident, time.bare, limit);
    });
  }
}

function times(count: number, line: (index: number) => string): string {
  return Array.from({ length: count }, (_, index) => `${line(index)}\n`).join('');
}

function cProject(): string {
  const includes = HEADERS.map((name) => `#include <${name}.h>\n`).join('');
  for (let unit = 0; unit < 30; unit++) {
    const body = (index: number) => `for (int i = 0; i < n; i++) sum += v[i] % ${index + 3} ? sqrt(v[i]) : ${unit};`;
    const define = (index: number) =>
      `double f${unit}_${index}(int *v, int n) { double sum = 0; ${body(index)} return sum; }`;
    write(`c/unit${unit}.c`, includes + times(40, define));
  }
  write('c/main.c', 'int main(void) { return 0; }\n');
  write('c/Makefile', 'CFLAGS = -O2\nLDLIBS = -lm\nmain: $(patsubst %.c,%.o,$(wildcard *.c))\n');
  return 'cd c && make -sB -j2';
}

function autoconfProject(): string {
  const checks = `AC_CHECK_HEADERS([${HEADERS.map((name) => `${name}.h`).join(' ')}])\nAC_CHECK_FUNCS([${FUNCTIONS}])`;
  write(
    'autoconf/configure.ac',
    `AC_INIT([demo], [1])\nAC_PROG_CC\n${checks}\nAC_CONFIG_FILES([Makefile])\nAC_OUTPUT\n`,
  );
  write('autoconf/Makefile.in', 'CC = @CC@\n');
  execute(bash('cd autoconf && autoconf'));
  return 'cd autoconf && ./configure';
}

function nodeProject(): string {
  const imports = "import assert from 'node:assert';\nimport test from 'node:test';\n";
  const sorting = 'Array.from({ length: 20000 }, (_, i) => (i * 7919) % 20000).sort((a, b) => a - b)';
  const cases = times(10, (index) => `test('sorts ${index}', () => assert.equal(${sorting}[${index}], ${index}));`);
  for (let file = 0; file < 12; file++) write(`node/test/${file}.test.mjs`, imports + cases);
  write('node/package.json', JSON.stringify({ scripts: { test: 'node --test' } }));
  write('node/.npmrc', 'update-notifier=false\n');
  return 'cd node && npm test';
}
