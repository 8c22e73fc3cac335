import type { Call } from '../../call.ts';
import type { Conduct } from '../../conduct.ts';
import type { CommandSpec, ProgramSpec } from '../../spec.ts';
import { isKnown } from '../../word.ts';
import { DRY_RUN, OPEN } from '../shared/traits.ts';
import { namesCodeFile } from './script.ts';
import { onlyDescribesItself } from './traits.ts';

/** The programs that `cmake -E` stands in for. */
const CMAKE_COMMANDS: ReadonlyMap<string, readonly string[]> = new Map([
  ['rm', ['rm']],
  ['remove', ['rm']],
  ['remove_directory', ['rm', '-r']],
  ['env', ['env']],
]);

export const BUILD_TOOL_SPECS: readonly ProgramSpec[] = [
  {
    name: 'make|gmake',
    scope: 'open',
    // A dry run is not inert: `$(shell …)` and recipes marked `+` still run.
    options: `-C --directory=chdir, -f --makefile --file=, -E --eval=, -I --include-dir=, -j --jobs[=],
      -l --load-average[=], -O --output-sync[=], -o --assume-old --old-file=, -W --what-if --assume-new --new-file=,
      -B --always-make, -e --environment-overrides, -i --ignore-errors, -k --keep-going, -q --question, -t --touch,
      -n --just-print --recon --dry-run, -s --quiet --silent, -p --print-data-base, -r --no-builtin-rules,
      -w --print-directory, --no-print-directory, -v --version, -h --help`,
    refine(call, conduct): void {
      if (onlyDescribesItself(call, conduct, '--version')) return;
      for (const path of call.values('--file')) namesCodeFile(path, conduct);
      for (const word of call.values('--eval')) conduct.code.push({ in: 'word', word });
    },
  },
  {
    name: 'cmake',
    scope: 'open',
    options: '-S=, -B=, -D=, -U=, -G=, -C=, -P=, -E, --build=, --install=, -t --target=, --config=, --preset=',
    syntax: { noAbbreviations: true },
    refine: refineCmake,
  },
  { ...OPEN, name: 'ninja', options: '-C=chdir, -f=, -j=, -k=, -l=, -t=, -d=, -w=, -n, -v --verbose' },
  { ...OPEN, name: 'just|task', options: '-f --justfile --taskfile=, -d --dir --working-directory=' },
  { ...OPEN, name: 'meson|bazel|bazelisk|buck2|swift|zig|dune|turbo|nx|hugo|jekyll|mdbook', subcommands: { '*': {} } },
  {
    ...publishesWith(/^(deploy|deploy:deploy(-file)?|release:perform)$/),
    name: 'mvn|mvnw',
    options: '-f --file=, -s --settings=, -pl --projects=, -P --activate-profiles=, -T --threads=, -B --batch-mode',
  },
  {
    ...publishesWith(/(^|:)publish(?!.*ToMavenLocal$)/),
    name: 'gradle|gradlew',
    options: '-p --project-dir=chdir, -x --exclude-task=, -m --dry-run, --tests=, --console=',
    when: DRY_RUN,
  },
  { ...publishesWith(/^\+?(publish(Signed)?|deploy)$/), name: 'sbt|lein' },
  {
    ...OPEN,
    name: 'autoconf|autoreconf|automake|aclocal|autoheader|libtoolize|m4|scons|ant|rebar3|xcodebuild|msbuild|node-gyp',
    syntax: { singleDash: true },
  },
  { ...OPEN, name: 'pytest|py.test', options: '-k=, -m=, -p=, -c=, -o=, -W=, -n=, -r=, -x --exitfirst, -q --quiet' },
  { ...OPEN, name: 'unittest|tox|nox|coverage|ctest|jest|vitest|mocha|playwright|cypress|rspec|phpunit|bats|prove' },
  { ...OPEN, name: 'vite|webpack|rollup|esbuild|tsup|next|babel|gulp|grunt' },
];

function publishesWith(task: RegExp): CommandSpec {
  return {
    scope: 'open',
    syntax: { singleDash: true },
    refine(call, conduct): void {
      if (call.operands.some((word) => isKnown(word) && task.test(word))) {
        conduct.effects.add('package:publish').add('network');
      }
    },
  };
}

function refineCmake(call: Call, conduct: Conduct): void {
  for (const path of call.values('-P')) namesCodeFile(path, conduct);
  const [, mode, name, ...args] = call.argv;
  const command = mode === '-E' && isKnown(name) ? CMAKE_COMMANDS.get(name) : undefined;
  if (command) conduct.runsCommand([...command, ...args], { inProcess: true });
}
