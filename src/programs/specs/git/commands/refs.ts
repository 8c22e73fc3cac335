import { resolveWord } from '../../../paths.ts';
import { HARMLESS_DRY_RUN, NOT_HARMLESS } from '../../shared/traits.ts';
import { type GitCommand, type GitCommands, VERBOSITY, WRITES } from '../command.ts';
import { outputOfShowCurrent } from '../output.ts';
import type { GitProcess } from '../process.ts';
import { LOG } from './reading.ts';

const LIST_OPTIONS = `-l --list, --contains=, --no-contains=, --merged=, --no-merged=, --points-at=, --sort=, --format=,
  --column[=], --color[=], -i --ignore-case, --omit-empty`;
const LISTING = ['--list', '--contains', '--no-contains', '--merged', '--no-merged', '--points-at', '--verify', '-n'];

/** `branch` and `tag` list when given no name, and else change refs. */
function listsOrChanges({ call, conduct, facilities }: GitProcess): void {
  const lists = call.has(...LISTING) || call.operands.length === 0;
  if (lists && conduct.harmless) facilities.add('pager');
  else conduct.effects.add('git:write');
}

const EXPIRE: GitCommand = {
  effects: WRITES,
  options: `--expire=, --expire-unreachable=, --rewrite, --updateref, --stale-fix, -n --dry-run, --verbose, --all,
    --single-worktree`,
  when: HARMLESS_DRY_RUN,
};

/** Subcommands that manage refs, work trees and the object store. */
export const REF_COMMANDS: GitCommands = {
  branch: {
    harmless: true,
    options: `-v --verbose, -q --quiet, -t --track[=], -u --set-upstream-to=, --unset-upstream, -r --remotes, --abbrev[=],
      -a --all, -d --delete, -D, -m --move, -M, -c --copy, -C, --show-current, --create-reflog, --edit-description,
      -f --force, --recurse-submodules, ${LIST_OPTIONS}`,
    implies: { '-D': ['--delete', '--force'], '-M': ['--move', '--force'], '-C': ['--copy', '--force'] },
    detail(git): void {
      const changes = ['--delete', '--force', '--move', '--set-upstream-to', '--unset-upstream', '--edit-description'];
      if (git.call.has(...changes)) git.conduct.harmless = false;
      if (git.call.has('--edit-description')) git.facilities.add('editor');
      if (!git.call.has('--show-current')) listsOrChanges(git);
      else if (git.surroundings.isOutputRead) git.conduct.prints = outputOfShowCurrent(git);
    },
  },
  tag: {
    harmless: true,
    options: `-n[=], -d --delete, -v --verify, -a --annotate, -m --message=, -F --file=read, -e --edit, -s --sign,
      --cleanup=, -u --local-user=, -f --force, --create-reflog, --trailer=, ${LIST_OPTIONS}`,
    facilities: ['sign'],
    when: { '--delete|--force': NOT_HARMLESS },
    detail(git): void {
      const { call } = git;
      listsOrChanges(git);
      const lacksMessage = git.conduct.effects.has('git:write') && !call.has('--message', '--file', '--delete');
      const annotates =
        call.has('--annotate', '--sign', '--local-user') || git.configuration.all('tag.gpgsign').length > 0;
      if (call.has('--edit') || (annotates && lacksMessage)) git.facilities.add('editor');
    },
  },
  'update-ref': { effects: WRITES, options: '-m=, -d, --no-deref, -z, --stdin, --create-reflog' },
  'symbolic-ref': {
    harmless: true,
    options: '-q --quiet, -d --delete, --short, --recurse, -m=',
    detail({ call, conduct }): void {
      if (call.operands.length < 2 && !call.has('--delete')) return;
      conduct.harmless = false;
      conduct.effects.add('git:write');
    },
  },
  reflog: {
    ...LOG,
    subcommands: { show: LOG, list: LOG, exists: { harmless: true }, expire: EXPIRE, delete: EXPIRE, drop: EXPIRE },
  },
  worktree: {
    subcommands: {
      list: { harmless: true, options: '--porcelain, -v --verbose, -z, --expire=' },
      add: {
        effects: WRITES,
        options:
          '-f --force, -b=, -B=, -d --detach, --checkout, --lock, --reason=, --orphan, -q --quiet, --track, --guess-remote',
        operands: 'mkdir',
        facilities: ['files'],
        hooks: 'post-checkout',
        detail(git): void {
          git.hookDirectory = resolveWord(git.directory, git.call.operands[0] ?? '.');
        },
      },
      remove: {
        effects: WRITES,
        options: '-f --force',
        facilities: ['files'],
        detail({ call, conduct }): void {
          for (const path of call.operands) conduct.uses('delete', path, { recursive: true, selective: true });
        },
      },
      prune: { effects: WRITES, options: '-n --dry-run, -v --verbose, --expire=', when: HARMLESS_DRY_RUN },
      '*': { effects: WRITES, options: '-f --force, --reason=', facilities: ['files'] },
    },
  },
  gc: {
    effects: WRITES,
    options: '-q --quiet, --prune[=], --cruft, --aggressive, --auto, --force, --keep-largest-pack, --detach',
    hooks: 'pre-auto-gc',
    detail({ call, configuration }): void {
      const expiry = configuration.candidates('gc.pruneexpire').at(-1);
      const overridden = call.has('--prune', '--no-prune');
      if (expiry && !expiry.origin && !overridden) call.options.push({ name: '--prune', value: expiry.value });
    },
  },
  prune: {
    effects: WRITES,
    options: '-n --dry-run, -v --verbose, --progress, --expire=, --exclude-promisor-objects',
    when: HARMLESS_DRY_RUN,
  },
  repack: {
    effects: WRITES,
    options: `-a, -A, --cruft, --cruft-expiration=, -d, -f, -F, -n, -l --local, -b --write-bitmap-index, --window=,
      -i --delta-islands, --unpack-unreachable=, -k --keep-unreachable, --window-memory=, --depth=, --threads=,
      --max-pack-size=, --pack-kept-objects, --keep-pack=, -g --geometric=, -m --write-midx, --expire-to=, ${VERBOSITY}`,
  },
  maintenance: {
    effects: WRITES,
    hooks: 'pre-auto-gc',
    subcommands: { 'start|stop': { helpers: ['crontab', 'systemctl'] }, '*': { hooks: 'pre-auto-gc' } },
  },
  bundle: {
    subcommands: {
      create: { options: `${VERBOSITY}, --version=`, operands: 'write' },
      verify: { harmless: true, options: '-q --quiet', operands: 'read' },
      'list-heads': { harmless: true, operands: 'read' },
      unbundle: { effects: WRITES, operands: 'read' },
    },
  },
};
