import { describe, expect, test } from 'vitest';
import { interpretArgv } from '../../../support/interpret.ts';
import { facts } from '../../inline/facts.ts';

function testFacts(rows: readonly (readonly string[])[]) {
  test.each(rows)('%s', (command, ...expected) => expect(facts(command)).toEqual(expected));
}

describe('compilers', () =>
  testFacts([
    ['gcc -O2 -Wall -I inc -o app a.c -lm', 'write app', 'read a.c'],
    ['x86_64-linux-gnu-gcc-12 -oapp a.c', 'read a.c', 'write app'],
    ['gcc -wrapper gdb,--args a.c', 'gdb --args <words>', 'read a.c'],
    ['gcc -Btools a.c', 'read a.c', 'open'],
    ['gcc -fplugin=x.so a.c', 'read a.c', 'open'],
    ['ar rcs lib.a a.o', 'edit lib.a', 'read a.o'],
    ['cmake -E remove_directory out', 'rm -r out', 'open'],
  ]));

describe('formatters', () =>
  testFacts([
    ['gofmt -l a.go', 'read a.go -r'],
    ['gofmt -s -w a.go', 'edit a.go -r'],
    ['black --check a.py', 'read a.py', 'open'],
    ['ruff format a.py', 'edit a.py', 'open'],
  ]));

describe('runners name their command', () =>
  testFacts([
    ['uv run --with x python -m alembic downgrade base', 'python -m alembic downgrade base', 'open'],
    ['uv run tool.py', 'python tool.py', 'open'],
    ['uvx ruff@0.4 check', 'ruff check', 'network', 'open'],
    ['poetry run pytest -x', 'pytest -x', 'open'],
    ['conda run -n env python -V', 'python -V', 'open'],
    ['bundle exec rake db:drop', 'rake db:drop', 'open'],
    ['mise exec go@1.22 -- go test -v', 'go test -v', 'open'],
    ['mise run lint', 'open'],
    ['direnv exec . make -j', 'make -j', 'open'],
    ['rustup run nightly cargo build', 'cargo build', 'open'],
  ]));

describe('package managers', () =>
  testFacts([
    ['pip3 install -r r.txt', 'read r.txt', 'network', 'package:install', 'open'],
    ['apt-get -s install x', 'network', 'open'],
    ['rpm -qi x', 'open'],
    ['mvn clean deploy', 'network', 'package:publish', 'open'],
  ]));

test.each([
  ['go env GOPATH', true],
  ['go version', true],
  ['gofmt -l .', true],
  ['node --version', true],
  ['go env -w GOFLAGS=-toolexec=x', false],
  ['go vet ./...', false],
  ['go list -m all', false],
  ['gofmt -w .', false],
  ['gofmt -cpuprofile f .', false],
  ['nm --plugin x.so a.o', false],
  ['make -n', false],
  ['python3 -c pass', false],
])('%s is harmless: %s', (command, harmless) => expect(interpretArgv(command).conduct.harmless).toBe(harmless));

test.each(['go env GOMODCACHE', 'npm root -g', 'brew --prefix', 'pyenv root'])('%s prints one path', (command) => {
  expect(interpretArgv(command).prints).toBe('/<text>\n');
});
