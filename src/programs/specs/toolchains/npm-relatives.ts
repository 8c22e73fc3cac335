import type { Call } from '../../call.ts';
import type { Conduct } from '../../conduct.ts';
import type { CommandSpec, ProgramSpec, Surroundings } from '../../spec.ts';
import { isKnown, type Word } from '../../word.ts';
import { takeAssignments } from '../shared/assignments.ts';
import { DRY_RUN, runsOperands } from '../shared/traits.ts';
import { honoursDryRun, INSTALL_PACKAGES, OWNER, PUBLISH_PACKAGE, runsExec, selectedPackages } from './npm.ts';
import { Package, runsPackageProgram } from './package-scripts.ts';
import { FETCHES, INSTALLS, PRINTS_PATH, PUBLISHES, RUNS_OPERANDS, UNINSTALLS, UNPUBLISHES } from './traits.ts';

const SHARED_OPTIONS = `--registry=, --tag=, --access=, --otp=, -g --global, -D --dev --save-dev, --dry-run,
  --ignore-scripts, --frozen-lockfile, --if-present, -s --silent, -f --force, -v --version, -h --help`;

const EXEC: CommandSpec = { syntax: { optionsFirst: true }, options: '-p --package=', refine: runsExec };

const RUN_SCRIPT: CommandSpec = {
  syntax: { optionsFirst: true },
  refine: (call, conduct, surroundings) => runsScriptOrProgram(call.operands, call, conduct, surroundings),
};

/** Any other word names a script or an installed program, and the rest is its own. */
const IMPLIED_RUN: CommandSpec = {
  syntax: { noOptions: true },
  refine: (call, conduct, surroundings) =>
    runsScriptOrProgram([...call.subcommands, ...call.operands], call, conduct, surroundings),
};

export const SHARED_SUBCOMMANDS: Readonly<Record<string, CommandSpec>> = {
  'install|i': INSTALL_PACKAGES,
  add: INSTALLS,
  'update|up|upgrade': INSTALLS,
  'remove|rm|uninstall|un': UNINSTALLS,
  'info|view': FETCHES,
  audit: FETCHES,
  outdated: FETCHES,
  create: FETCHES,
  'list|ls': {},
  why: {},
  init: {},
  link: {},
  publish: PUBLISH_PACKAGE,
};

const COMMON_SUBCOMMANDS: Readonly<Record<string, CommandSpec>> = {
  ...SHARED_SUBCOMMANDS,
  'run|run-script': RUN_SCRIPT,
  exec: EXEC,
  dlx: { ...EXEC, ...FETCHES },
  owner: OWNER,
  bin: PRINTS_PATH,
  config: {},
  cache: {},
  pack: {},
  version: {},
  '*': IMPLIED_RUN,
};

export const NPM_RELATIVE_SPECS: readonly ProgramSpec[] = [
  {
    name: 'pnpm',
    scope: 'open',
    options: `${SHARED_OPTIONS}, -C --prefix --dir=chdir, -F --filter=, -r --recursive, -w --workspace-root,
      --reporter=, --loglevel=, --store-dir=, --workspace-concurrency=, --package=, --parallel, --stream`,
    refine: honoursDryRun,
    subcommands: { ...COMMON_SUBCOMMANDS, unpublish: UNPUBLISHES, root: PRINTS_PATH, store: {}, prune: UNINSTALLS },
  },
  {
    name: 'yarn|yarnpkg',
    scope: 'open',
    options: `${SHARED_OPTIONS}, --cwd=chdir, --cache-folder=, --modules-folder=, --network-timeout=, --mutex=,
      --new-version=, --immutable`,
    refine(call, conduct, surroundings): void {
      if (call.subcommands.length > 0 || call.has('--version')) return;
      conduct.effects.add('package:install').add('network');
      INSTALL_PACKAGES.refine?.(call, conduct, surroundings);
    },
    subcommands: {
      ...COMMON_SUBCOMMANDS,
      npm: { ...FETCHES, subcommands: { publish: { ...PUBLISHES, when: DRY_RUN } } },
      global: { subcommands: { add: INSTALLS, remove: UNINSTALLS, bin: PRINTS_PATH, dir: PRINTS_PATH } },
      workspace: { syntax: { noOptions: true }, refine: runsInWorkspace },
      workspaces: {},
      set: {},
    },
  },
  { ...EXEC, name: 'bunx|pnpx', scope: 'open' },
  { name: 'corepack', scope: 'open', refine: runsManager, syntax: { optionsFirst: true } },
  { name: 'cross-env', scope: 'open', syntax: { noOptions: true }, refine: runsAfterAssignments },
  {
    ...RUNS_OPERANDS,
    name: 'dotenv|dotenvx|env-cmd',
    scope: 'open',
    options: '-e -f --file --env-file=, -v=, -c=, --env=, -o --override, --overload',
    subcommands: { run: {}, get: {}, set: {}, unset: {}, list: {} },
    refine(call, conduct): void {
      if ((call.subcommands[0] ?? 'run') === 'run') runsOperands(call, conduct);
    },
  },
  {
    name: 'rimraf',
    scope: 'open',
    options: '-g --glob, -G --no-glob, -v --verbose, -i --interactive, --preserve-root, --no-preserve-root, --impl=',
    operands: 'delete...',
    recursive: true,
  },
  {
    name: 'lerna|changeset|vsce|ovsx|jsr',
    options: '--dry-run',
    scope: 'open',
    when: DRY_RUN,
    subcommands: { publish: PUBLISHES, unpublish: UNPUBLISHES, '*': {} },
  },
];

function runsScriptOrProgram(words: readonly Word[], call: Call, conduct: Conduct, surroundings: Surroundings): void {
  const [name, ...args] = words;
  const owners = selectedPackages(call, conduct, surroundings).filter((selected) => selected.hasScript(name));
  for (const owner of owners) owner.runWithHooks(name, args, conduct);
  // `yarn test` with no manifest in sight is a script, and never the program of that name.
  if (owners.length === 0 && isKnown(name) && !/^(test|start|install|format)$|:/.test(name)) {
    runsPackageProgram(words, conduct, surroundings);
  }
}

function runsInWorkspace(call: Call, conduct: Conduct, surroundings: Surroundings): void {
  const [selector, ...words] = call.operands;
  if (selector === undefined) return;
  const [member] = Package.nearest(conduct, surroundings)?.workspaces([selector]) ?? [];
  if (member) conduct.runsCommand(['yarn', ...words], { cwd: member.directory });
  else if (words.includes('publish')) conduct.effects.add('package:publish');
}

function runsManager(call: Call, conduct: Conduct, surroundings: Surroundings): void {
  const [name] = call.operands;
  if (isKnown(name) && /^(npm|pnpm|yarn)\b/.test(name)) runsPackageProgram(call.operands, conduct, surroundings);
}

function runsAfterAssignments(call: Call, conduct: Conduct): void {
  const { env, extended, command } = takeAssignments(call.operands);
  conduct.runsCommand(command, { env, environment: extended ? 'extended' : undefined });
}
