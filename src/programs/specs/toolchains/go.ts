import type { Call } from '../../call.ts';
import type { Conduct } from '../../conduct.ts';
import type { CommandSpec, ProgramSpec, Surroundings } from '../../spec.ts';
import { isKnown } from '../../word.ts';
import { NOT_HARMLESS, OPEN } from '../shared/traits.ts';
import { FETCHES, INSTALLS, printsPath } from './traits.ts';

const BUILD_OPTIONS = `-C=chdir, -o=write, -p=, -tags=, -mod=, -modfile=, -overlay=, -ldflags=, -gcflags=, -asmflags=,
  -buildmode=, -compiler=, -covermode=, -coverpkg=, -pgo=, -toolexec=, -exec=, -a, -n, -v, -x, -race, -cover, -trimpath`;

const TEST_OPTIONS = `${BUILD_OPTIONS}, -run=, -skip=, -bench=, -benchtime=, -count=, -cpu=, -fuzz=, -fuzztime=, -list=,
  -parallel=, -shuffle=, -timeout=, -vet=, -coverprofile=write, -cpuprofile=write, -memprofile=write, -trace=write,
  -short, -failfast, -benchmem, -json, -c`;

/** It may hand over to the toolchain that `go.mod` names, and asks the C compiler which flags it takes. */
const QUERY: CommandSpec = { scope: 'closed', harmless: true, helpers: ['go', 'gcc', 'cc', 'clang'] };

const PATH_VARIABLES = /^GO(PATH|ROOT|MODCACHE|CACHE|TOOLDIR|ENV)$/;

const FORMATTER: CommandSpec = {
  syntax: { singleDash: true },
  operands: 'read...',
  recursive: true,
  when: { '-w': { operands: 'edit...', harmless: false } },
};

export const GO_SPECS: readonly ProgramSpec[] = [
  {
    name: 'go',
    scope: 'open',
    syntax: { singleDash: true },
    options: '-C=chdir',
    subcommands: {
      build: { options: BUILD_OPTIONS },
      test: { options: TEST_OPTIONS },
      vet: { options: `${BUILD_OPTIONS}, -vettool=` },
      list: { options: `${BUILD_OPTIONS}, -f=, -m, -json, -deps` },
      run: { options: BUILD_OPTIONS, syntax: { optionsFirst: true }, refine: namesSourceFiles },
      install: { ...INSTALLS, options: BUILD_OPTIONS },
      get: INSTALLS,
      mod: { subcommands: { download: FETCHES, tidy: FETCHES, vendor: FETCHES, '*': {} } },
      tool: { syntax: { optionsFirst: true } },
      version: { ...QUERY, options: '-m, -v', operands: 'read...' },
      help: QUERY,
      env: { ...QUERY, options: '-json, -changed, -w, -u', when: { '-w|-u': NOT_HARMLESS }, refine: refineEnv },
      '*': {},
    },
  },
  { ...FORMATTER, name: 'gofmt', harmless: true, helpers: ['diff'], options: '-l, -d, -e, -s, -w, -r=' },
  // These two ask `go` about the module, which may download it.
  { ...FORMATTER, ...OPEN, name: 'goimports|gofumpt', options: '-l, -d, -e, -w, -extra, -local=, -srcdir=' },
  {
    name: 'golangci-lint',
    scope: 'open',
    options: '-c --config=read, -E --enable=, -D --disable=, --timeout=, --build-tags=, --new-from-rev=, --fix',
    subcommands: { '*': {} },
  },
  { ...OPEN, name: 'staticcheck|govulncheck|gopls|gotestsum|dlv', syntax: { singleDash: true } },
];

function namesSourceFiles(call: Call, conduct: Conduct): void {
  for (const path of call.operands) {
    if (!isKnown(path) || !path.endsWith('.go')) return;
    conduct.code.push({ in: 'file', path });
  }
}

function refineEnv(call: Call, conduct: Conduct, surroundings: Surroundings): void {
  const [name] = call.operands;
  if (call.options.length > 0 || call.operands.length !== 1 || !isKnown(name) || !PATH_VARIABLES.test(name)) return;
  const value = surroundings.exported(name);
  if (isKnown(value) && value !== '') conduct.prints = `${value}\n`;
  else printsPath(conduct);
}
