import type { Call } from '../../call.ts';
import type { Conduct } from '../../conduct.ts';
import type { ProgramSpec } from '../../spec.ts';
import { DRY_RUN } from '../shared/traits.ts';
import { FETCHES, INSTALLS, PUBLISHES, RUNS_OPERANDS, UNINSTALLS, UNPUBLISHES } from './traits.ts';

export const LANGUAGE_PACKAGE_SPECS: readonly ProgramSpec[] = [
  {
    name: 'cargo',
    scope: 'open',
    syntax: { noAbbreviations: true },
    options: `-C=chdir, -Z=, --config=, --color=, --manifest-path=, -p --package=, -F --features=, --target=,
      --target-dir=, --bin=, --example=, --profile=, -j --jobs=, --registry=, --index=, --token=, -r --release,
      --workspace, --all-features, --all-targets, --locked, --offline, --frozen, -q --quiet, -v --verbose, -V --version`,
    refine: dropsToolchainChoice,
    subcommands: {
      'build|b': {},
      'check|c': {},
      'test|t': {},
      'run|r': {},
      'doc|d': {},
      install: INSTALLS,
      uninstall: UNINSTALLS,
      add: FETCHES,
      update: FETCHES,
      fetch: FETCHES,
      search: FETCHES,
      publish: { ...PUBLISHES, options: '-n --dry-run', when: DRY_RUN },
      // A yank can be undone, and the version stays available to lock files.
      yank: { ...FETCHES, options: '--vers --version=, --undo' },
      owner: { ...FETCHES, options: '-a --add=, -r --remove=, -l --list', when: { '--add|--remove': UNPUBLISHES } },
      '*': {},
    },
  },
  {
    name: 'gem',
    scope: 'open',
    options: '--config-file=, -k --key=, --host=, --otp=, -v --version=',
    subcommands: {
      'install|i': INSTALLS,
      update: INSTALLS,
      uninstall: UNINSTALLS,
      fetch: FETCHES,
      exec: RUNS_OPERANDS,
      // RubyGems accepts any prefix that names one command.
      'push|pu|pus': PUBLISHES,
      'yank|y|ya|yan': UNPUBLISHES,
      'owner|ow|own|owne': { ...FETCHES, options: '-a --add=, -r --remove=', when: { '--add|--remove': UNPUBLISHES } },
      '*': {},
    },
  },
  {
    name: 'bundle|bundler',
    scope: 'open',
    options: '--gemfile=, -j --jobs=, -r --retry=, --path=',
    subcommands: { 'exec|e|ex|exe': RUNS_OPERANDS, 'install|i': INSTALLS, update: INSTALLS, add: INSTALLS, '*': {} },
  },
  {
    name: 'composer',
    scope: 'open',
    options: '-d --working-dir=chdir, -n --no-interaction, --dry-run',
    subcommands: {
      exec: RUNS_OPERANDS,
      'install|i': INSTALLS,
      'update|u|upgrade': INSTALLS,
      'require|r': INSTALLS,
      'create-project': INSTALLS,
      'remove|rm|uninstall': UNINSTALLS,
      '*': {},
    },
  },
  {
    name: 'dotnet',
    scope: 'open',
    syntax: { singleDash: true },
    subcommands: {
      restore: INSTALLS,
      add: INSTALLS,
      tool: { subcommands: { install: INSTALLS, update: INSTALLS, restore: INSTALLS, uninstall: UNINSTALLS } },
      nuget: { subcommands: { push: PUBLISHES, delete: UNPUBLISHES, '*': {} } },
      ef: {
        syntax: { noOptions: true },
        refine: (call, conduct) => conduct.runsCommand(['dotnet-ef', ...call.operands], { inProcess: true }),
      },
      '*': {},
    },
  },
  { name: 'nuget', scope: 'open', subcommands: { push: PUBLISHES, delete: UNPUBLISHES, restore: INSTALLS, '*': {} } },
  {
    name: 'dart|flutter',
    scope: 'open',
    subcommands: {
      pub: {
        options: '-n --dry-run',
        when: DRY_RUN,
        subcommands: { get: INSTALLS, add: INSTALLS, upgrade: INSTALLS, publish: PUBLISHES, '*': {} },
      },
      '*': {},
    },
  },
  {
    name: 'pod',
    scope: 'open',
    subcommands: {
      install: INSTALLS,
      update: INSTALLS,
      trunk: { subcommands: { push: PUBLISHES, 'delete|add-owner|remove-owner': UNPUBLISHES } },
    },
  },
  {
    name: 'cabal|stack|opam|luarocks|shards',
    scope: 'open',
    subcommands: { install: INSTALLS, update: FETCHES, 'upload|publish': PUBLISHES, exec: RUNS_OPERANDS, '*': {} },
  },
  { ...INSTALLS, name: 'cpan|cpanm', scope: 'open' },
];

/** `cargo +nightly publish` is rustup's proxy running that toolchain's `cargo publish`. */
function dropsToolchainChoice(call: Call, conduct: Conduct): void {
  if (call.subcommands[0]?.startsWith('+')) conduct.runsCommand(['cargo', ...call.argv.slice(2)]);
}
