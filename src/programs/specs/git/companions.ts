import type { CommandSpec, ProgramSpec } from '../../spec.ts';
import { each, OPEN } from '../shared/traits.ts';

const LFS_QUERY: CommandSpec = { harmless: true, syntax: { anyOption: true } };
/** It downloads only from the project's own remote, which on this machine takes an adapter. */
const LFS_FILTER: CommandSpec = {
  ...LFS_QUERY,
  refine: (_call, conduct) => conduct.runsShell('git-lfs standalone-file', { optional: true, origin: 'git-lfs' }),
};
const LFS_TRANSFER: CommandSpec = { effects: ['network', 'git:write'] };
const CALLBACKS = 'filename message name email refname blob commit tag reset file-info'.split(' ');

/** Programs that extend git or run its hooks. What they do with git to stash, restore and rewrite is their own work. */
export const COMPANION_SPECS: readonly ProgramSpec[] = [
  {
    name: 'git-lfs',
    options: '-v --version, -h --help',
    helpers: ['git', 'git-*', 'ssh', 'uname'],
    when: { '--version|--help': { harmless: true } },
    subcommands: {
      smudge: LFS_FILTER,
      'filter-process': LFS_FILTER,
      ...each('clean standalone-file post-checkout post-commit post-merge ls-files status env version', LFS_QUERY),
      // These may start custom transfer adapters.
      ...each('fetch pull push pre-push clone lock unlock locks', { ...LFS_TRANSFER, ...OPEN }),
      migrate: {
        options: '-I --include=, -X --exclude=, --everything, --no-rewrite, -y --yes',
        subcommands: { info: { harmless: true }, import: LFS_TRANSFER, export: LFS_TRANSFER },
      },
      '*': { effects: ['git:write'] },
    },
  },
  {
    name: 'git-filter-repo',
    options: `-f --force, --analyze, --dry-run, -h --help, --version, --invert-paths, --path-match --path=, --path-glob=,
      --path-regex=, --path-rename=, --paths-from-file=read, --subdirectory-filter=, --to-subdirectory-filter=,
      --replace-text=read, --replace-message=read, --mailmap=read, --strip-blobs-bigger-than=, --tag-rename=, --refs=,
      --source=, --target=, --partial, --quiet, ${CALLBACKS.map((name) => `--${name}-callback=`).join()}`,
    effects: ['git:write'],
    helpers: ['git'],
    when: {
      '--analyze|--dry-run|--version': { inert: true },
      [CALLBACKS.map((name) => `--${name}-callback`).join('|')]: { scope: 'open' },
    },
  },
  {
    name: 'pre-commit|pre_commit|prek',
    options: '-c --config=read, -a --all-files, --files=, --hook-stage=, -t --hook-type=, -v --verbose, -V --version',
    scope: 'open',
    helpers: ['git'],
    subcommands: { '*': {} },
  },
  {
    name: 'lint-staged',
    options:
      '-c --config=read, --cwd=chdir, -p --concurrent=, --diff=, --no-stash, -q --quiet, -v --verbose, -V --version',
    scope: 'open',
    helpers: ['git'],
  },
  { name: 'lefthook', scope: 'open', helpers: ['git'], subcommands: { '*': {} } },
  { name: 'husky', effects: ['git:write'], helpers: ['git'], subcommands: { '*': {} } },
];
