import { isKnown, joinWords, leadingText, unknownWord } from '../../../word.ts';
import { NOT_HARMLESS } from '../../shared/traits.ts';
import { COMMIT_HOOKS, type GitCommand, type GitCommands, PATHSPEC_OPTIONS, VERBOSITY, WRITES } from '../command.ts';
import { SCRIPT_HELPERS } from '../facilities.ts';
import type { GitProcess } from '../process.ts';
import { LOG, LOG_OPTIONS } from './reading.ts';

const STRATEGY_OPTIONS = '-X --strategy-option=, -S --gpg-sign[=], --rerere-autoupdate';
const SEQUENCE_OPTIONS = '--continue, --skip, --abort, --quit';

export const MERGE_OPTIONS = `-n --no-stat, --summary --stat, --log[=], --squash, --commit, -e --edit, --no-edit,
  --cleanup=, --ff, --ff-only, --verify-signatures, -s --strategy=, --allow-unrelated-histories, --autostash, --signoff,
  --no-verify, ${STRATEGY_OPTIONS}, ${VERBOSITY}`;

/** Anything that merges may stop, commit, check out and, in a pull, rebase. */
export const MERGING: GitCommand = {
  effects: WRITES,
  facilities: ['files', 'merge', 'diff', 'editor', 'sign'],
  hooks: `${COMMIT_HOOKS} pre-merge-commit post-merge post-checkout`,
};

const PICK: GitCommand = {
  ...MERGING,
  options: `${SEQUENCE_OPTIONS}, --cleanup=, -n --no-commit, -e --edit, --no-edit, -s --signoff, -m --mainline=, -x, --ff,
    --strategy=, --allow-empty, --allow-empty-message, --keep-redundant-commits, --empty=, --reference, ${STRATEGY_OPTIONS}`,
};

const FILTERS = ['setup', ...'env tree index parent msg commit tag-name'.split(' ').map((name) => `${name}-filter`)];

function commit(git: GitProcess): void {
  const { call, facilities } = git;
  const fixup = call.value('--fixup');
  const isPlainFixup = fixup !== undefined && !/^(amend|reword):/.test(leadingText(fixup));
  const hasMessage = isPlainFixup || call.has('--message', '--file', '--reuse-message', '--no-edit', '--dry-run');
  if (!hasMessage || call.has('--edit') || call.uncertain) facilities.add('editor').add('diff');
  if (call.has('--trailer')) facilities.add('trailers');
}

function rebase(git: GitProcess): void {
  for (const value of git.call.values('--exec')) git.runsShell({ value });
  if (git.call.has('--interactive', '--edit-todo', '--continue', '--skip')) git.facilities.add('sequence-editor');
  if (git.call.has('--show-current-patch')) git.facilities.add('pager');
}

function bisectRun(git: GitProcess): void {
  const [program, ...args] = git.call.operands;
  // Git quotes each word and hands the line to a shell.
  if (program !== undefined) git.runsShell({ value: '"$@"' }, [], { args: [program, ...args] });
}

const BISECT: GitCommand = {
  effects: WRITES,
  facilities: ['files', 'pager', 'diff'],
  hooks: 'post-checkout',
  helpers: SCRIPT_HELPERS,
};

/** Subcommands that make or rewrite commits. */
export const HISTORY_COMMANDS: GitCommands = {
  commit: {
    harmless: true,
    effects: WRITES,
    options: `-q --quiet, -v --verbose, -F --file=read, --author=, --date=, -m --message=, -c --reedit-message=,
      -C --reuse-message=, --fixup=, --squash=, --reset-author, --trailer=, -s --signoff, -t --template=read, -e --edit,
      --no-edit, --cleanup=, --status, -S --gpg-sign[=], -a --all, -i --include, --interactive, -p --patch, -o --only,
      -n --no-verify, --dry-run, --short, --branch, --ahead-behind, --porcelain, --long, -z --null, --amend,
      --no-post-rewrite, -u --untracked-files[=], --allow-empty, --allow-empty-message, ${PATHSPEC_OPTIONS}`,
    facilities: ['files', 'sign'],
    hooks: COMMIT_HOOKS,
    when: { '--amend|--no-verify': NOT_HARMLESS, '--dry-run': { inert: true } },
    detail: commit,
  },
  merge: {
    ...MERGING,
    options: `${MERGE_OPTIONS}, -m --message=, -F --file=read, --into-name=, --abort, --quit, --continue, --overwrite-ignore`,
  },
  'cherry-pick': PICK,
  revert: PICK,
  rebase: {
    ...MERGING,
    hooks: `${MERGING.hooks} pre-rebase applypatch-msg pre-applypatch post-applypatch`,
    options: `--onto=, --keep-base, --no-verify, -n --no-stat, --stat, --signoff, --committer-date-is-author-date,
      --ignore-date --reset-author-date, -C=, --ignore-whitespace, --whitespace=, -f --no-ff --force-rebase, --edit-todo,
      --show-current-patch, --apply, -m --merge, -i --interactive, --empty=, --autosquash, --update-refs, --autostash,
      -x --exec=, -r --rebase-merges[=], --fork-point, -s --strategy=, --root, --reschedule-failed-exec, --keep-empty,
      --reapply-cherry-picks, ${SEQUENCE_OPTIONS}, ${STRATEGY_OPTIONS}, ${VERBOSITY}`,
    detail: rebase,
  },
  am: {
    ...MERGING,
    hooks: 'applypatch-msg pre-applypatch post-applypatch post-rewrite pre-auto-gc',
    options: `-i --interactive, -3 --3way, -q --quiet, -s --signoff, -u --utf8, -k --keep, --keep-non-patch, --keep-cr,
      -m --message-id, -c --scissors, --quoted-cr=, --whitespace=, --ignore-space-change, --ignore-whitespace, -C=, -p=,
      --directory=, --exclude=, --include=, --patch-format=, --reject, --resolvemsg=, -r --resolved, --allow-empty,
      --show-current-patch[=], --committer-date-is-author-date, --ignore-date, --empty=, -n --no-verify,
      --rerere-autoupdate, -S --gpg-sign[=], ${SEQUENCE_OPTIONS}`,
    operands: 'read...',
  },
  bisect: {
    ...BISECT,
    subcommands: {
      run: { ...BISECT, syntax: { noOptions: true }, detail: bisectRun },
      log: { harmless: true, helpers: SCRIPT_HELPERS },
      'visualize|view': { scope: 'open' },
      '*': BISECT,
    },
  },
  'filter-branch': {
    effects: WRITES,
    // The script evaluates its filters itself, among many tools of its own.
    scope: 'open',
    options: `-f --force, -d=mkdir, --original=, --subdirectory-filter=, --state-branch=, --prune-empty,
      --remap-to-ancestor, ${FILTERS.map((name) => `--${name}=`).join()}`,
    detail(git): void {
      const cwd = joinWords([git.call.value('-d') ?? '.git-rewrite', 't'], '/');
      for (const value of FILTERS.flatMap((name) => git.call.values(`--${name}`)))
        git.runsShell({ value }, [], { cwd });
    },
  },
  'format-patch': {
    options: `${LOG_OPTIONS}, -n --numbered, -N --no-numbered, -s --signoff, --stdout, --cover-letter, --suffix=,
      --start-number=, -v --reroll-count=, -o --output-directory=mkdir, --subject-prefix=, --add-header=, --to=, --cc=,
      --in-reply-to=, --signature=, --signature-file=read, --base=, --interdiff=, --range-diff=, -q --quiet`,
    partialOptions: true,
    facilities: ['pager', 'diff'],
    when: { '--stdout': { harmless: true }, ...LOG.when },
    detail({ call, conduct }): void {
      if (call.has('--stdout', '--output')) return;
      conduct.uses('write', joinWords([call.value('--output-directory') ?? '.', '0001.patch'], '/'), {
        selective: true,
      });
    },
  },
  notes: {
    harmless: true,
    options: '--ref=',
    subcommands: {
      list: { harmless: true },
      show: { harmless: true, facilities: ['pager'] },
      '*': { effects: WRITES, options: '-m --message=, -F --file=read, -f --force', facilities: ['editor'] },
    },
  },
  'commit-tree': { effects: WRITES, options: '-p=, -m=, -F=read, -S --gpg-sign[=]', facilities: ['sign'] },
  'merge-tree': { harmless: true, partialOptions: true, facilities: ['merge'] },
  'interpret-trailers': {
    options: '--in-place, --trailer=, --where=, --if-exists=, --if-missing=',
    operands: 'read...',
    facilities: ['trailers'],
    when: { '--in-place': { operands: 'edit...' } },
  },
  'fast-export': { options: '--export-marks=write, --import-marks=read', facilities: ['sign'] },
  'fast-import': { effects: WRITES, options: '--force, --export-marks=write, --import-marks=read, --quiet' },
  replace: {
    effects: WRITES,
    options: '-f --force, -d --delete, -e --edit, -g --graft, -l --list',
    facilities: ['editor'],
  },
  rerere: { effects: WRITES },
  hook: {
    subcommands: {
      run: {
        options: '--ignore-missing, --to-stdin=read',
        detail(git): void {
          const [name = ''] = git.call.operands;
          if (isKnown(name)) git.hooks.add(name);
          else git.runsProgram({ value: unknownWord(name.why, name.from) });
        },
      },
    },
  },
};
