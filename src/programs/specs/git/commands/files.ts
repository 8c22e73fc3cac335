import { baseNameOfWord, resolveWord } from '../../../paths.ts';
import { isGlob, isKnown, leadingText, trailingText, type Word } from '../../../word.ts';
import { inDirectory, isDirectory } from '../../shared/places.ts';
import { HARMLESS_DRY_RUN, NOT_HARMLESS } from '../../shared/traits.ts';
import { type GitCommand, type GitCommands, PATHSPEC_OPTIONS, VERBOSITY, WRITES } from '../command.ts';
import { isFalse } from '../configuration.ts';
import { changesPaths, operandsAfterSeparator, operandsBeforeSeparator, readsPaths } from '../pathspecs.ts';
import type { GitProcess } from '../process.ts';
import { hasRef } from '../repository.ts';
import { LOG } from './reading.ts';

const CHANGE: GitCommand = { effects: WRITES, facilities: ['files'] };
const EVERYDAY: GitCommand = { ...CHANGE, harmless: true };
const CHECKOUT: GitCommand = { ...EVERYDAY, hooks: 'post-checkout' };

const CHECKOUT_OPTIONS = `-q --quiet, --progress, --recurse-submodules[=], -m --merge, --conflict=`;
const BRANCH_OPTIONS = `${CHECKOUT_OPTIONS}, --guess, -d --detach, -t --track[=], -f --force, --orphan=,
  --overwrite-ignore, --ignore-other-worktrees`;
const PATH_OPTIONS = `--overlay, -2 --ours, -3 --theirs, -p --patch, --ignore-skip-worktree-bits, ${PATHSPEC_OPTIONS}`;

const STASH_PUSH: GitCommand = {
  ...EVERYDAY,
  options: `-k --keep-index, -S --staged, -p --patch, -q --quiet, -u --include-untracked, -a --all, -m --message=,
    ${PATHSPEC_OPTIONS}`,
};
const STASH_APPLY: GitCommand = { ...EVERYDAY, options: '--index, -q --quiet', facilities: ['files', 'merge'] };

function overwrites(git: GitProcess, pathspecs: readonly Word[]): void {
  changesPaths(git, 'write', pathspecs);
  if (pathspecs.length > 0 || git.call.has('--pathspec-from-file')) git.conduct.harmless = false;
}

function checkoutPaths(git: GitProcess): Word[] {
  const { call } = git;
  if (call.has('-b', '-B', '--orphan', '--detach')) return [];
  const [first, ...rest] = operandsBeforeSeparator(call);
  if (first === undefined || call.operandsBeforeSeparator !== undefined) return operandsAfterSeparator(call);
  return call.has('--ours', '--theirs') || namesPath(git, first) ? [first, ...rest] : rest;
}

/** Git takes the first operand of `checkout` for a revision if it can be one. */
function namesPath(git: GitProcess, word: Word): boolean {
  // git-check-ref-format(1) rules these out as names.
  if (isGlob(word) || /^[./:]|\/\.|[*?[]/.test(leadingText(word))) return true;
  if (!isKnown(word)) return false;
  if (word.endsWith('/')) return true;
  const { fs } = git.surroundings;
  const path = git.absolute(word);
  if (!fs || !git.repository || path === undefined) return /\.(?!x$)[a-z]{1,5}$/.test(word);
  return fs.stat(path) !== undefined && !hasRef(fs, git.repository, word);
}

function move(git: GitProcess): void {
  const { call, conduct } = git;
  const destination = call.operands.at(-1) ?? '';
  const intoDirectory =
    call.operands.length > 2 ||
    trailingText(destination).endsWith('/') ||
    isDirectory(resolveWord(git.directory, destination), git.surroundings);
  for (const source of call.operands.slice(0, -1)) {
    const path = intoDirectory ? inDirectory(destination, baseNameOfWord(source)) : destination;
    conduct.uses('write', path, { copyOf: source });
    conduct.uses('delete', source, { moved: true, recursive: true });
  }
}

/** Subcommands that change the index and the work tree. */
export const FILE_COMMANDS: GitCommands = {
  'add|stage': {
    ...EVERYDAY,
    options: `-n --dry-run, -v --verbose, -i --interactive, -p --patch, -e --edit, -f --force, -u --update,
      --renormalize, -N --intent-to-add, -A --all, --ignore-removal, --refresh, --ignore-errors, --ignore-missing,
      --sparse, --chmod=, ${PATHSPEC_OPTIONS}`,
    when: HARMLESS_DRY_RUN,
    detail: (git) => readsPaths(git, git.conduct.inert ? 'list' : 'read', git.call.operands),
  },
  rm: {
    ...CHANGE,
    options: `-n --dry-run, -q --quiet, --cached, -f --force, -r, --ignore-unmatch, --sparse, ${PATHSPEC_OPTIONS}`,
    when: { '--cached': { harmless: true }, ...HARMLESS_DRY_RUN },
    detail(git): void {
      if (!git.call.has('--cached')) changesPaths(git, 'delete', git.call.operands);
    },
  },
  mv: {
    ...EVERYDAY,
    options: '-v --verbose, -n --dry-run, -f --force, -k, --sparse',
    when: { '--force': NOT_HARMLESS, ...HARMLESS_DRY_RUN },
    detail: move,
  },
  checkout: {
    ...CHECKOUT,
    options: `-b=, -B=, -l, ${BRANCH_OPTIONS}, ${PATH_OPTIONS}`,
    when: { '--force|-B|--merge|--patch': NOT_HARMLESS },
    detail: (git) => overwrites(git, checkoutPaths(git)),
  },
  switch: {
    ...CHECKOUT,
    options: `-c --create=, -C --force-create=, --discard-changes, ${BRANCH_OPTIONS}`,
    implies: { '--discard-changes': ['--force'] },
    when: { '--force|--discard-changes|--force-create|--merge': NOT_HARMLESS },
  },
  restore: {
    ...CHECKOUT,
    options: `-s --source=, -S --staged, -W --worktree, --ignore-unmerged, ${CHECKOUT_OPTIONS}, ${PATH_OPTIONS}`,
    detail(git): void {
      if (!git.call.has('--worktree') && git.call.has('--staged')) return;
      git.conduct.harmless = false;
      overwrites(git, git.call.operands);
    },
  },
  reset: {
    ...EVERYDAY,
    options: `-q --quiet, --refresh, --mixed, --soft, --hard, --merge, --keep, --recurse-submodules[=], -p --patch,
      -N --intent-to-add, ${PATHSPEC_OPTIONS}`,
    when: { '--hard|--merge|--keep|--soft': NOT_HARMLESS },
    detail(git): void {
      // Unstaging is everyday work; moving the branch is not.
      const [first = 'HEAD', ...rest] = git.call.operands;
      const hasPaths = rest.length > 0 || git.call.operandsBeforeSeparator === 0 || namesPath(git, first);
      git.conduct.harmless &&= hasPaths || first === 'HEAD';
    },
  },
  clean: {
    ...CHANGE,
    options: '-q --quiet, -n --dry-run, -f --force, -i --interactive, -d, -e --exclude=, -x, -X',
    when: HARMLESS_DRY_RUN,
    detail(git): void {
      const { call, configuration } = git;
      const unforced = configuration.candidates('clean.requireforce').some(({ value }) => isFalse(value));
      if (unforced && !call.has('--force', '--interactive')) call.options.push({ name: '--force' });
      changesPaths(git, 'delete', call.operands.length > 0 ? call.operands : ['.']);
    },
  },
  stash: {
    ...STASH_PUSH,
    subcommands: {
      'push|save': STASH_PUSH,
      pop: STASH_APPLY,
      apply: STASH_APPLY,
      branch: { ...STASH_APPLY, hooks: 'post-checkout' },
      list: LOG,
      show: { ...LOG, facilities: ['pager', 'diff'] },
      create: EVERYDAY,
      store: { ...EVERYDAY, options: '-m --message=, -q --quiet' },
      drop: { effects: WRITES, options: '-q --quiet' },
      clear: { effects: WRITES },
    },
  },
  apply: {
    ...CHANGE,
    options: `--exclude=, --include=, -p=, --no-add, --stat, --numstat, --summary, --check, --index, -N --intent-to-add,
      --cached, --unsafe-paths, --apply, -3 --3way, --build-fake-ancestor=write, -z, -C=, --whitespace=, -R --reverse,
      --ignore-space-change, --ignore-whitespace, --unidiff-zero, --reject, --allow-overlap, --inaccurate-eof,
      --recount, --directory=, --allow-empty, ${VERBOSITY}`,
    operands: 'read...',
    facilities: ['files', 'merge'],
    when: {
      '--check|--stat|--numstat|--summary': { inert: true, harmless: true },
      '--apply|--build-fake-ancestor': { inert: false, harmless: false },
    },
  },
  'sparse-checkout': { ...CHANGE, subcommands: { list: { harmless: true }, '*': CHANGE } },
  'read-tree': {
    ...CHANGE,
    options: `--index-output=write, --empty, -m, --trivial, --aggressive, --reset, --prefix=, -u, -i, -n --dry-run,
      --exclude-per-directory=, --sparse-checkout, --recurse-submodules[=], ${VERBOSITY}`,
    when: HARMLESS_DRY_RUN,
  },
  'checkout-index': {
    ...CHANGE,
    options: '-a --all, -f --force, -q --quiet, -n --no-create, -u --index, -z, --stdin, --temp, --prefix=, --stage=',
    detail(git): void {
      const { call } = git;
      if (call.has('--force') && !call.has('--prefix', '--temp'))
        overwrites(git, call.has('--all') ? ['.'] : call.operands);
    },
  },
  'update-index': {
    ...CHANGE,
    options: '--add, --remove, --refresh, --cacheinfo=, --chmod=, --stdin, --index-version=',
  },
  'write-tree': CHANGE,
  'hash-object': {
    harmless: true,
    options: '-t=, -w, --stdin, --stdin-paths, --no-filters, --literally, --path=',
    operands: 'read...',
    facilities: ['files'],
    when: { '-w': { effects: WRITES } },
  },
  'merge-file': {
    options: '-p --stdout, --diff3, --zdiff3, --ours, --theirs, --union, --marker-size=, -q --quiet, -L=',
    operands: 'edit read read',
    when: { '--stdout': { operands: 'read...', harmless: true } },
  },
};
