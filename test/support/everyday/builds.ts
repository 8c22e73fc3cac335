import { fileURLToPath } from 'node:url';
import { jobs } from './job.ts';

const CHECKOUT = fileURLToPath(new URL('../../..', import.meta.url));

const MAKEFILE =
  'app: main.o add.o\n\t$(CC) -o $@ $^\n%.o: src/%.c\n\t$(CC) -c $<\ntest: app\n\t./app | grep 5\nclean:\n\trm -f *.o app\n';

const NPM_PROJECT = {
  'package.json': JSON.stringify({
    name: 'sample',
    version: '1.0.0',
    dependencies: { greet: 'file:greet' },
    scripts: { pretest: 'ls src', test: 'node test.js && greet', build: 'rm -rf dist && mkdir dist && cp src/* dist' },
  }),
  'test.js': 'console.log(require("child_process").execSync("uname -s").toString());\n',
  'greet/package.json': JSON.stringify({
    name: 'greet',
    version: '1.0.0',
    bin: 'cli.js',
    scripts: { postinstall: 'touch built' },
  }),
  'greet/cli.js': '#!/usr/bin/env node\nconsole.log("hello");\n',
  '.npmrc': 'offline=true\naudit=false\nfund=false\nupdate-notifier=false\nloglevel=silent\n',
};

/** Laid out as pyenv and rbenv are: a shim that asks the manager, which execs the chosen version. */
const VERSION_MANAGER = `mkdir -p ~/.pyenv/{shims,libexec,versions/3/bin} && ln -s /usr/bin/python3 ~/.pyenv/versions/3/bin/python
printf '#!/usr/bin/env bash\\nexec ~/.pyenv/libexec/pyenv exec "\${0##*/}" "$@"\\n' >~/.pyenv/shims/python
printf '#!/usr/bin/env bash\\nv=$(ls ~/.pyenv/versions | head -1); p=$2; shift 2\\nexec ~/.pyenv/versions/$v/bin/$p "$@"\\n' >~/.pyenv/libexec/pyenv
chmod +x ~/.pyenv/shims/python ~/.pyenv/libexec/pyenv`;

export const BUILD_JOBS = [
  ...jobs({ needs: ['gcc', 'make'] }, [
    'gcc -O2 -o app src/*.c && ./app',
    'gcc -flto -O2 src/*.c -o app && ./app',
    { command: 'gcc -flto=2 -flto-partition=max -O2 src/*.c -o app && ./app', slow: true },
    'cc -c src/add.c && ar rcs libadd.a add.o && cc src/main.c -L. -ladd && strip a.out && ./a.out',
    'd=$(mktemp -d) && gcc src/*.c -o "$d/app" && "$d/app"; rm -r "$d"',
    { command: 'make -sj4 test && make clean', files: { Makefile: MAKEFILE } },
    {
      command: 'g++ -x c++ - -o app <<<"int main() { return 3; }"; ./app',
      needs: ['g++'],
      slow: true,
    },
    {
      command: 'autoreconf -i 2>/dev/null && ./configure -q && make -s && ./app',
      files: {
        'configure.ac':
          'AC_INIT([sample],[1])\nAM_INIT_AUTOMAKE([foreign subdir-objects])\nAC_PROG_CC\nAC_CHECK_HEADERS([stdio.h])\nAC_CONFIG_FILES([Makefile])\nAC_OUTPUT\n',
        'Makefile.am': 'bin_PROGRAMS = app\napp_SOURCES = src/main.c src/add.c\n',
      },
      needs: ['autoreconf', 'automake'],
      slow: true,
    },
    {
      command: 'cmake -S . -B build >/dev/null && cmake --build build && build/app',
      files: {
        'CMakeLists.txt':
          'cmake_minimum_required(VERSION 3.10)\nproject(sample C)\nadd_executable(app src/main.c src/add.c)\n',
      },
      needs: ['cmake'],
      slow: true,
    },
  ]),
  ...jobs({ slow: true }, [
    {
      command: 'cargo build -q --offline && cargo run -q --offline && target/debug/sample',
      files: {
        'Cargo.toml': '[package]\nname = "sample"\nversion = "0.1.0"\nedition = "2021"\n',
        'build.rs': 'fn main() { std::process::Command::new("uname").output().unwrap(); }\n',
        'src/main.rs': 'fn main() { println!("hello"); }\n',
      },
      needs: ['cargo'],
    },
    {
      command: 'javac Main.java && java Main',
      files: {
        'Main.java':
          'class Main { public static void main(String[] a) throws Exception { new ProcessBuilder("ls", "src").inheritIO().start().waitFor(); } }\n',
      },
      needs: ['javac'],
    },
    {
      command: `cp -r '${CHECKOUT}'/{src,scripts,native-shims,package.json,tsconfig*.json} . && ln -s '${CHECKOUT}/node_modules' . && npm run -s build >/dev/null && dist/bin/guard --version`,
      needs: ['npm', 'cc'],
    },
  ]),
  ...jobs({ files: NPM_PROJECT, needs: ['npm'], setup: 'npm install', slow: true }, [
    { command: 'npm ci && npm test && ls greet', slow: false },
    'npm run build && ls dist',
    'npx greet && node_modules/.bin/greet',
  ]),
  ...jobs({ needs: ['python3'] }, [
    'python3 -m venv --without-pip .venv && source .venv/bin/activate && python -c "print(1)" && which python && deactivate && ls src',
    'python3 -m venv --without-pip --copies .venv && .venv/bin/python - <<<"import os; os.system(\'ls src\')"',
    { command: 'python3 -m venv .venv && . .venv/bin/activate && pip list --disable-pip-version-check', slow: true },
    { command: 'source .venv/bin/activate && python -V', setup: 'python3 -m venv --without-pip .venv' },
    {
      command: 'export PATH=~/.pyenv/shims:$PATH; python -c "import os; os.system(\'ls src\')"',
      setup: VERSION_MANAGER,
    },
  ]),
];
