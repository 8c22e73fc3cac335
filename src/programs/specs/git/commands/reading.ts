import { unknownWord } from '../../../word.ts';
import { NOT_HARMLESS } from '../../shared/traits.ts';
import type { GitCommand, GitCommands } from '../command.ts';
import { outputOfMergeBase, outputOfRevParse } from '../output.ts';
import { operandsAfterSeparator, readsPaths } from '../pathspecs.ts';
import type { GitProcess } from '../process.ts';

const DIFF_OPTIONS = `-p -u --patch, -s --no-patch, -U --unified[=], --output=write, --raw, --stat[=], --numstat,
  --shortstat, --summary, --name-only, --name-status, --check, --quiet, --exit-code, --ext-diff, --no-ext-diff,
  --textconv, --no-textconv, --color[=], --word-diff[=], --diff-filter=, -S=, -G=, -O=read, -I --ignore-matching-lines=,
  -M --find-renames[=], -C --find-copies[=], -B --break-rewrites[=], -w --ignore-all-space, -b --ignore-space-change,
  -W --function-context, -a --text, -R, -z, --binary, --relative[=], --src-prefix=, --dst-prefix=, --line-prefix=`;

export const LOG_OPTIONS = `${DIFF_OPTIONS}, -NUM -n --max-count=, --skip=, --after --since=, --before --until=,
  --author=, --committer=, --grep=, --pretty[=], --format=, --date=, --oneline, --graph, --all, --decorate[=], -L=,
  --follow, --reverse, --first-parent, --merges, --no-merges, -g --walk-reflogs, -i --regexp-ignore-case, --count,
  --show-signature, --branches[=], --tags[=], --remotes[=], --glob=, --exclude=, --cc, --stdin`;

const SUMMARIES = ['--stat', '--numstat', '--shortstat', '--name-only', '--name-status', '--quiet', '--no-patch'];

const QUERY: GitCommand = { harmless: true, partialOptions: true };

export const LOG: GitCommand = {
  ...QUERY,
  options: LOG_OPTIONS,
  facilities: ['pager', 'sign'],
  when: { '--output': NOT_HARMLESS },
  detail: (git) => showsContents(git, git.call.has('--patch', '--unified', '--cc', '--word-diff', '-L', '-S', '-G')),
};

const DIFF: GitCommand = {
  ...LOG,
  options: `${LOG_OPTIONS}, --staged --cached, --no-index, --merge-base`,
  facilities: ['pager', 'files'],
  detail: (git) => showsContents(git, git.call.has('--patch') || !git.call.has(...SUMMARIES)),
};

function showsContents(git: GitProcess, shows: boolean): void {
  readsPaths(git, shows ? 'read' : 'list', git.call.operands);
  // Counting changed lines converts the files too.
  if (shows || git.call.has(...SUMMARIES)) git.facilities.add('diff');
  if (git.call.has('--no-index')) git.conduct.files = git.conduct.files.map((file) => ({ ...file, recursive: true }));
}

/** Subcommands that show what a repository holds. */
export const READING_COMMANDS: GitCommands = {
  status: {
    harmless: true,
    options: `-v --verbose, -s --short, -b --branch, --show-stash, --ahead-behind, --porcelain[=], --long, -z --null,
      -u --untracked-files[=], --ignored[=], --ignore-submodules[=], --column[=], --renames, -M --find-renames[=]`,
    facilities: ['files'],
    detail(git): void {
      if (git.call.has('--verbose')) git.facilities.add('diff');
    },
  },
  log: LOG,
  whatchanged: LOG,
  shortlog: { ...LOG, options: `${LOG_OPTIONS}, -n --numbered, -s --summary, -e --email, --group=, -w[=]` },
  show: { ...DIFF, facilities: ['pager', 'sign'] },
  diff: DIFF,
  'diff-files': DIFF,
  'diff-index': DIFF,
  'diff-tree': DIFF,
  'range-diff': { ...LOG, facilities: ['pager', 'diff'] },
  'rev-list': { ...LOG, facilities: [] },
  'blame|annotate': {
    ...LOG,
    options:
      '-L=, -S=read, --contents=read, --ignore-rev=, --ignore-revs-file=read, --date=, -C[=], -M[=], --output=write',
    facilities: ['pager', 'files'],
    detail: (git) => showsContents(git, true),
  },
  grep: {
    ...QUERY,
    options: `-e=, -f=read, -O --open-files-in-pager[=], -NUM -C --context=, -B --before-context=, -A --after-context=,
      -m --max-count=, --max-depth=, --threads=, --cached, --no-index, --untracked, --textconv, -i --ignore-case, -h,
      -n --line-number, -l --name-only --files-with-matches, -L --files-without-match, -c --count, -q --quiet,
      -v --invert-match, -w --word-regexp, -E --extended-regexp, -F --fixed-strings, -P --perl-regexp, --or, --and,
      --not, -o --only-matching, --color[=]`,
    facilities: ['pager'],
    when: { '--open-files-in-pager': NOT_HARMLESS },
    detail(git): void {
      const { call } = git;
      const access = call.has('--files-with-matches', '--files-without-match', '--count', '--quiet') ? 'list' : 'read';
      readsPaths(git, access, call.operands.slice(call.has('-e', '-f') ? 0 : 1));
      if (call.has('--textconv')) git.facilities.add('diff');
      for (const value of call.values('--open-files-in-pager')) git.runsShell({ value }, [unknownWord('program')]);
    },
  },
  'cat-file': {
    ...QUERY,
    options: '-e, -p, -t, -s, --batch[=], --batch-check[=], --batch-command[=], --textconv, --filters, --path=',
    detail(git): void {
      readsPaths(git, git.call.has('-e', '-t', '-s') ? 'list' : 'read', git.call.operands);
      if (git.call.has('--textconv', '--filters')) git.facilities.add('diff').add('files');
    },
  },
  'ls-files': {
    ...QUERY,
    options: `-c --cached, -d --deleted, -m --modified, -o --others, -i --ignored, -s --stage, -u --unmerged, -z,
      -x --exclude=, -X --exclude-from=read, --exclude-standard, --error-unmatch, --with-tree=, --format=`,
    facilities: ['files'],
    detail: (git) => readsPaths(git, 'list', operandsAfterSeparator(git.call)),
  },
  'rev-parse': {
    ...QUERY,
    syntax: { anyOption: true, noAbbreviations: true },
    options: '--short[=], --verify, -q --quiet, --abbrev-ref[=], --show-toplevel, --git-path=, --default=, --prefix=',
    detail(git): void {
      if (git.surroundings.isOutputRead) git.conduct.prints = outputOfRevParse(git);
    },
  },
  'merge-base': {
    ...QUERY,
    options: '-a --all, --octopus, --independent, --is-ancestor, --fork-point',
    detail(git): void {
      if (git.surroundings.isOutputRead) git.conduct.prints = outputOfMergeBase(git);
    },
  },
  describe: {
    ...QUERY,
    options: '--match=, --exclude=, --candidates=, --abbrev[=], --dirty[=]',
    facilities: ['files'],
  },
  'for-each-ref': { ...QUERY, options: '--count=, --format=, --sort=, --points-at=', facilities: ['sign'] },
  'ls-tree': { ...QUERY, options: '-d, -r, -t, -z, -l --long, --name-status --name-only, --format=' },
  'fsck|fsck-objects': { ...QUERY, options: '--lost-found', when: { '--lost-found': NOT_HARMLESS } },
  'verify-commit': { ...QUERY, facilities: ['sign'] },
  'verify-tag': { ...QUERY, facilities: ['sign'] },
  'check-attr': { ...QUERY, facilities: ['files'] },
  'check-ignore': { ...QUERY, facilities: ['files'] },
  'show-branch': { ...QUERY, facilities: ['pager'] },
  'show-ref': { ...QUERY, options: '--tags, --branches --heads, --verify, -d --dereference, -s --hash[=], -q --quiet' },
  'check-mailmap': QUERY,
  'check-ref-format': QUERY,
  cherry: QUERY,
  column: QUERY,
  'count-objects': QUERY,
  'get-tar-commit-id': QUERY,
  'name-rev': QUERY,
  'patch-id': QUERY,
  'show-index': QUERY,
  stripspace: QUERY,
  var: QUERY,
  'verify-pack': QUERY,
  version: QUERY,
  help: {
    ...QUERY,
    options: '-a --all, -g --guides, -c --config, -m --man, -i --info, -w --web',
    facilities: ['pager', 'manual'],
    when: { '--info|--web': { scope: 'open', harmless: false } },
  },
};
