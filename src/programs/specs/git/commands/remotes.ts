import { baseName, resolveWord } from '../../../paths.ts';
import { concat, isKnown, leadingText, unknownWord, type Word } from '../../../word.ts';
import { DRY_RUN, NOT_HARMLESS } from '../../shared/traits.ts';
import { afterPrefix, OWN_ARGUMENTS } from '../../shared/words.ts';
import { type GitCommand, type GitCommands, VERBOSITY, WRITES } from '../command.ts';
import { isFalse } from '../configuration.ts';
import { SCRIPT_HELPERS } from '../facilities.ts';
import type { GitProcess } from '../process.ts';
import { type Repository, repositoryIn } from '../repository.ts';
import { ANY_URL, connect, namesOwnRemote } from '../transport.ts';
import { MERGE_OPTIONS, MERGING } from './history.ts';

const TRANSFER_OPTIONS = `${VERBOSITY}, -4 --ipv4, -6 --ipv6, --depth=, --shallow-since=, --shallow-exclude=, --filter=,
  --recurse-submodules[=], --server-option=`;
const FETCH_OPTIONS = `${TRANSFER_OPTIONS}, --all, --set-upstream, -a --append, --upload-pack=, -f --force, -t --tags,
  -p --prune, --dry-run, -k --keep, --deepen=, --unshallow, --update-shallow, --refmap=, -o --server-option=,
  --negotiation-tip=, --show-forced-updates`;

/** Reading from one of the repository's own remotes is everyday work; reading from any other place is not. */
function readsFrom(git: GitProcess, remote: Word | undefined): void {
  const isOwn = remote === undefined || namesOwnRemote(git, remote);
  connect(git, 'upload-pack', remote, isOwn ? 'network:forge' : 'network');
  git.conduct.harmless &&= isOwn;
}

function fetch(git: GitProcess): void {
  const { call, conduct, repository, surroundings } = git;
  const [remote, ...refspecs] = call.operands;
  for (const each of call.has('--multiple') ? call.operands : [remote]) readsFrom(git, each);
  if (refspecs.some((refspec) => /^\+.*:(?!refs\/remotes\/)/.test(leadingText(refspec)))) conduct.harmless = false;
  if (repository?.top && surroundings.fs?.stat(`${repository.top}/.gitmodules`)) {
    connect(git, 'upload-pack', ANY_URL, 'network:forge');
  }
}

function push(git: GitProcess): void {
  const { call } = git;
  const [remote = call.value('--repo'), ...refspecs] = call.operands;
  const configured = git.configuration.all(/^remote\..*\.(push|mirror)$/s).filter(({ origin }) => !origin);
  const leads = [...refspecs, ...configured.map(({ value }) => value)].map(leadingText);
  const mirrors =
    call.has('--mirror') || configured.some(({ key, value }) => key.endsWith('.mirror') && !isFalse(value));
  const implied = {
    '--mirror': mirrors,
    '--force': mirrors || leads.some((lead) => lead.startsWith('+')),
    '--delete': refspecs.some((refspec) => refspec !== ':' && /^\+?:/.test(leadingText(refspec))),
  };
  for (const [name, holds] of Object.entries(implied)) if (holds && !call.has(name)) call.options.push({ name });
  connect(git, 'receive-pack', remote);
}

function clone(git: GitProcess): void {
  const { call, conduct } = git;
  const [url = '', named] = call.operands;
  const guessed = isKnown(url)
    ? baseName(url.replace(/\/?\.git\/*$/, '').replace(/^[^/]*:/, ''))
    : unknownWord(url.why);
  const directory = named ?? (call.has('--bare', '--mirror') ? concat(guessed, '.git') : guessed);
  // The new repository is not there yet, except on a second look, which finds the hooks that a template gave it.
  git.enter(repositoryAt(git, directory));
  for (const assignment of call.values('--config')) git.configuration.addAssignment(assignment);
  git.hookDirectory = resolveWord(git.directory, directory);
  connect(git, 'upload-pack', isKnown(url) && !/[/:]/.test(url) ? `./${url}` : url);
  if (call.has('--recurse-submodules')) connect(git, 'upload-pack', ANY_URL);
  conduct.uses('write', directory, { recursive: true, selective: true });
}

function receivePack(git: GitProcess): void {
  const [path = ANY_URL] = git.call.operands;
  const repository = repositoryAt(git, path) ?? repositoryAt(git, concat(path, '.git'));
  git.enter(repository && { ...repository, top: undefined });
}

function repositoryAt(git: GitProcess, path: Word): Repository | undefined {
  const { fs } = git.surroundings;
  const directory = git.absolute(path);
  return fs && directory ? repositoryIn(fs, directory) : undefined;
}

function submoduleUpdate(git: GitProcess): void {
  connect(git, 'upload-pack', ANY_URL);
  for (const setting of git.configuration.all(/^submodule\..*\.update$/s)) {
    const value = afterPrefix(setting.value, /^!/);
    if (value !== undefined) git.runsShell({ ...setting, value }, OWN_ARGUMENTS, { cwd: unknownWord('program') });
  }
}

function submoduleForeach(git: GitProcess): void {
  const [value, ...args] = git.call.operands;
  const own = unknownWord('program');
  const env = Object.fromEntries(
    ['name', 'path', 'sm_path', 'displaypath', 'sha1', 'toplevel'].map((name) => [name, own]),
  );
  if (value !== undefined) git.runsShell({ value }, args, { cwd: concat(git.directory, '/', own), env });
}

const REMOTE_CHANGE: GitCommand = { effects: WRITES, detail: (git) => connect(git, 'upload-pack', undefined) };
const SUBMODULE_FETCH: GitCommand = {
  ...MERGING,
  options: '-f --force, -b --branch=, --name=, --reference=, --depth=, -j --jobs=, --init, --remote, --recursive',
  detail: submoduleUpdate,
};

/** Subcommands that talk to other repositories. */
export const REMOTE_COMMANDS: GitCommands = {
  fetch: {
    harmless: true,
    effects: WRITES,
    options: `${FETCH_OPTIONS}, --atomic, -m --multiple, -n --no-tags, -j --jobs=, --prefetch, -P --prune-tags, --refetch,
      --write-fetch-head, -u --update-head-ok, --negotiate-only, --auto-gc --auto-maintenance, --write-commit-graph,
      --stdin, --porcelain`,
    hooks: 'pre-auto-gc',
    when: { '--force|--update-head-ok|--prune-tags|--refmap|--stdin': NOT_HARMLESS },
    detail: fetch,
  },
  pull: {
    ...MERGING,
    hooks: `${MERGING.hooks} pre-rebase`,
    options: `${FETCH_OPTIONS}, ${MERGE_OPTIONS}, -r --rebase[=], -j --jobs[=]`,
    detail(git): void {
      fetch(git);
      if (/^i/.test(leadingText(git.call.value('--rebase') ?? ''))) git.facilities.add('sequence-editor');
    },
  },
  push: {
    effects: WRITES,
    options: `${VERBOSITY}, --repo=, --branches --all, --mirror, -d --delete, --tags, -n --dry-run, --porcelain, -f --force,
      --force-with-lease[=], --force-if-includes, --recurse-submodules=, --thin, --exec --receive-pack=, --prune,
      -u --set-upstream, --no-verify, --follow-tags, --signed[=], --atomic, -o --push-option=, -4 --ipv4, -6 --ipv6`,
    facilities: ['sign'],
    hooks: 'pre-push',
    when: DRY_RUN,
    detail: push,
  },
  'send-pack': {
    options: '--all, --mirror, -n --dry-run, -f --force, --force-with-lease[=], --exec --receive-pack=, --remote=',
    when: DRY_RUN,
    detail: push,
  },
  clone: {
    effects: WRITES,
    options: `${TRANSFER_OPTIONS}, --reject-shallow, -n --no-checkout, --bare, --mirror, -l --local, --no-hardlinks,
      -s --shared, --recursive --recurse-submodules[=], -j --jobs=, --template=, --reference=, --reference-if-able=,
      --dissociate, -o --origin=, -b --branch=, -u --upload-pack=, --single-branch, --no-tags, --shallow-submodules,
      --separate-git-dir=mkdir, -c --config=, --also-filter-submodules, --remote-submodules, --sparse, --bundle-uri=`,
    facilities: ['files'],
    hooks: 'post-checkout',
    detail: clone,
  },
  'ls-remote': {
    harmless: true,
    options: `-q --quiet, --exec --upload-pack=, -t --tags, -h -b --branches --heads, --refs, --get-url, --sort=,
      --exit-code, --symref, -o --server-option=`,
    detail: (git) => readsFrom(git, git.call.operands[0]),
  },
  'fetch-pack': {
    options: '--exec --upload-pack=',
    detail: (git) => connect(git, 'upload-pack', git.call.operands[0]),
  },
  remote: {
    harmless: true,
    options: '-v --verbose',
    subcommands: {
      'get-url': { harmless: true, options: '--push, --all' },
      show: { harmless: true, options: '-n', detail: (git) => readsFrom(git, git.call.operands[0]) },
      add: {
        effects: WRITES,
        options: '-f --fetch, --tags, -t --track=, -m --master=, --mirror[=]',
        detail(git): void {
          if (git.call.has('--fetch')) connect(git, 'upload-pack', git.call.operands[1]);
        },
      },
      'remove|rm': { effects: WRITES },
      update: { ...REMOTE_CHANGE, options: '-p --prune', hooks: 'pre-auto-gc' },
      prune: { ...REMOTE_CHANGE, options: '-n --dry-run', when: DRY_RUN },
      'set-head': REMOTE_CHANGE,
      '*': { effects: WRITES },
    },
  },
  archive: {
    options: `--format=, --prefix=, --add-file=read, --add-virtual-file=, -o --output=write, --worktree-attributes,
      -v --verbose, -l --list, --remote=, --exec --upload-pack=, -NUM=`,
    facilities: ['files'],
    helpers: ['gzip'],
    detail(git): void {
      // A compression level, if one is given, is written into the line.
      for (const command of git.configuration.all(/^tar\..*\.command$/s)) {
        git.runsShell(command);
        git.runsLine(command, OWN_ARGUMENTS);
      }
      for (const remote of git.call.values('--remote')) connect(git, 'upload-archive', remote);
    },
  },
  submodule: {
    harmless: true,
    options: '-q --quiet, --cached',
    helpers: SCRIPT_HELPERS,
    subcommands: {
      status: { harmless: true, options: '--cached, --recursive, -q --quiet', facilities: ['files'] },
      summary: { harmless: true, options: '--cached, --files, -n --summary-limit=', facilities: ['files'] },
      add: SUBMODULE_FETCH,
      update: SUBMODULE_FETCH,
      deinit: { effects: WRITES, options: '-f --force, --all, -q --quiet', facilities: ['files'] },
      foreach: { options: '--recursive, -q --quiet', syntax: { optionsFirst: true }, detail: submoduleForeach },
      '*': { effects: WRITES },
    },
  },
  'upload-pack': {
    harmless: true,
    partialOptions: true,
    syntax: { anyOption: true },
    detail(git): void {
      for (const hook of git.configuration.candidates('uploadpack.packobjectshook')) git.runsShell(hook, OWN_ARGUMENTS);
    },
  },
  'upload-archive': { facilities: ['files'] },
  'receive-pack': {
    effects: WRITES,
    hooks: 'pre-receive update proc-receive post-receive post-update push-to-checkout pre-auto-gc',
    detail: receivePack,
  },
  daemon: { effects: ['network', 'network:listen'], scope: 'open' },
};
