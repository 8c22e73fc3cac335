import type { Call } from '../../call.ts';
import type { Conduct } from '../../conduct.ts';
import type { ProgramSpec } from '../../spec.ts';
import { unknownWord, type Word } from '../../word.ts';
import { NOT_HARMLESS } from '../shared/traits.ts';
import { maySplit } from '../shared/words.ts';
import { ONLY_LOOKS } from './common.ts';

const GREP_OPTIONS = `-E --extended-regexp, -F --fixed-strings, -G --basic-regexp, -P --perl-regexp, -e --regexp=,
  -f --file=read, -y -i --ignore-case, --no-ignore-case, -w --word-regexp, -x --line-regexp, -z --null-data,
  -s --no-messages, -v --invert-match, -V --version, -m --max-count=, -b --byte-offset, -n --line-number, --line-buffered,
  -H --with-filename, -h --no-filename, --label=, -o --only-matching, -q --silent --quiet, --binary-files=, -a --text, -I,
  -d --directories=, -D --devices=, -r --recursive, -R --dereference-recursive, --include=, --exclude=,
  --exclude-from=read, --exclude-dir=, -L --files-without-match, -l --files-with-matches, -c --count, -T --initial-tab,
  -Z --null, -B --before-context=, -A --after-context=, -NUM -C --context=, --group-separator=, --no-group-separator,
  --colour --color[=], -U --binary`;

const GREP = {
  ...ONLY_LOOKS,
  options: GREP_OPTIONS,
  refine(call: Call, conduct: Conduct): void {
    const recursive =
      call.program === 'rgrep' ||
      call.has('--recursive', '--dereference-recursive') ||
      call.value('--directories') === 'recurse';
    searchFiles(call, conduct, recursive, call.has('--include'));
  },
};

export const DECOMPRESSORS = ['gzip', 'bzip2', 'xz', 'lz4', 'brotli', 'zstd', 'uncompress'];

export const SEARCH_SPECS: readonly ProgramSpec[] = [
  { name: 'grep', ...GREP },
  { name: 'egrep|fgrep|rgrep', ...GREP, helpers: ['grep'] },
  {
    name: 'zgrep|zegrep|zfgrep|bzgrep|xzgrep|zstdgrep',
    ...GREP,
    helpers: [...DECOMPRESSORS, 'zstdcat', '*grep', 'sed', 'expr', 'cat', 'mktemp', 'rm'],
  },
  {
    name: 'rg',
    syntax: { noAbbreviations: true },
    options: `-e --regexp=, -f --file=read, --pre=, --no-pre, --pre-glob=, -z --search-zip, --hostname-bin=,
      -s --case-sensitive, --crlf, --dfa-size-limit=, -E --encoding=, --engine=, -F --fixed-strings, -i --ignore-case,
      -v --invert-match, -x --line-regexp, -m --max-count=, --mmap, --no-mmap, -U --multiline, --multiline-dotall,
      --no-unicode, --null-data, -P --pcre2, --regex-size-limit=, -S --smart-case, --stop-on-nonmatch, -a --text,
      -j --threads=, -w --word-regexp, --auto-hybrid-regex, --binary, -L --follow, -g --glob=, --glob-case-insensitive,
      -. --hidden, --no-hidden, --iglob=, --ignore-file=read, -d --maxdepth --max-depth=, --max-filesize=, --no-ignore,
      --no-ignore-dot, --no-ignore-exclude, --no-ignore-files, --no-ignore-global, --no-ignore-parent, --no-ignore-vcs,
      --no-require-git, --one-file-system, -t --type=, -T --type-not=, --type-add=, --type-clear=, -u --unrestricted,
      -A --after-context=, -B --before-context=, --block-buffered, -b --byte-offset, --color=, --colors=, --column,
      --no-column, -C --context=, --context-separator=, --no-context-separator, --field-context-separator=,
      --field-match-separator=, --heading, --no-heading, -h --help, --hyperlink-format=, --include-zero, --line-buffered,
      -n --line-number, -N --no-line-number, -M --max-columns=, --max-columns-preview, -0 --null, -o --only-matching,
      --path-separator=, --passthrough --passthru, -p --pretty, -q --quiet, -r --replace=, --sort=, --sortr=, --sort-files,
      --trim, --vimgrep, -H --with-filename, -I --no-filename, -c --count, --count-matches, -l --files-with-matches,
      --files-without-match, --json, --debug, --no-messages, --stats, --files, --no-config, --type-list, -V --version`,
    harmless: true,
    when: { '--search-zip': { helpers: DECOMPRESSORS }, '--pre|--hostname-bin': NOT_HARMLESS },
    refine(call, conduct, { stdin, exported }): void {
      const preprocessor = call.value('--pre');
      if (preprocessor) conduct.runsCommand([preprocessor, unknownWord('program')], { ownStdin: true });
      for (const program of call.values('--hostname-bin')) conduct.runsCommand([program], { ownStdin: true });
      if (exported('RIPGREP_CONFIG_PATH') !== undefined) conduct.harmless = false;
      if (call.has('--files')) {
        for (const path of call.operands.length > 0 ? call.operands : ['.'])
          conduct.uses('list', path, { recursive: true });
      } else {
        const seesAll = call.has('--hidden', '--unrestricted') && !call.has('--glob', '--iglob', '--type');
        searchFiles(call, conduct, true, !seesAll, stdin);
      }
    },
  },
  {
    name: 'ag|ack',
    options: `-A --after=, -B --before=, -C --context[=], -G --file-search-regex=, -g=, -i --ignore-case, -s, -S, -Q --literal,
      -l --files-with-matches, -L, -c --count, -m --max-count=, -n, -r, -u, -U, -v, -w, -o, -a, -f, -0, --hidden,
      --ignore=, --ignore-dir=, --depth=, --nocolor, --noheading, --nogroup, --column, --pager=shell`,
    harmless: true,
    when: { '--pager': NOT_HARMLESS },
    refine: (call, conduct, { stdin }) => searchFiles(call, conduct, true, true, stdin),
  },
];

/** `PATTERN FILE...`, unless an option gave the pattern. A recursive search with no file and no input is of `.`. */
function searchFiles(call: Call, conduct: Conduct, recursive: boolean, selective: boolean, stdin?: Word): void {
  const [first] = call.operands;
  const patternMayHoldFiles = maySplit(first);
  const paths = call.operands.slice(call.has('--regexp', '--file') || patternMayHoldFiles ? 0 : 1);
  if (paths.length === 0 && recursive && stdin === undefined) paths.push('.');
  for (const path of paths) if (path !== '-') conduct.uses('read', path, { recursive, selective });
}
