import type { Call } from '../../call.ts';
import type { Conduct } from '../../conduct.ts';
import { baseName, resolveWord } from '../../paths.ts';
import type { CommandSpec, ProgramSpec, Surroundings } from '../../spec.ts';
import { concat, isKnown, joinWords, showWord, unknownWord, type Word } from '../../word.ts';
import { NOT_HARMLESS } from '../shared/traits.ts';
import { maySplit } from '../shared/words.ts';
import { ANY_INTEGER, printLines, reader, reporter } from './common.ts';

const MAX_PRINTED_FILE = 4096;
/** Printed text ends up in predictions and reports, where a secret must not. */
const SECRET_NAME =
  /^(\.env|id_|\.(netrc|npmrc|pypirc|pgpass)|g?shadow)|\.(env|pem|p12|pfx|tfvars|tfstate)$|secret|token|passw|credential|key|auth/i;
const SECRET_DIRECTORY = /(^|\/)(\.(ssh|aws|gnupg|kube|docker|config)|secrets?)\//;
/** Files there differ from one moment or process to the next. */
const LIVE_DIRECTORY = /^\/(proc|sys|dev|run)\//;

const DECODES: CommandSpec = { effects: ['decode'] };

/** Programs that turn text into other text. */
export const TEXT_SPECS: readonly ProgramSpec[] = [
  reader(
    'cat',
    `-A --show-all, -b --number-nonblank, -e, -E --show-ends, -n --number, -s --squeeze-blank, -t, -T --show-tabs, -u,
    -v --show-nonprinting`,
    { refine: printContents },
  ),
  reader('head', '-c --bytes=, -NUM -n --lines=, -q --silent --quiet, -v --verbose, -z --zero-terminated'),
  reader(
    'tail',
    `-c --bytes=, -f, --follow[=], -F, -NUM -n --lines=, --max-unchanged-stats=, --pid=, -q --silent --quiet, --retry,
    -s --sleep-interval=, -v --verbose, -z --zero-terminated`,
  ),
  reader('wc', '-c --bytes, -m --chars, -l --lines, -w --words, -L --max-line-length, --files0-from=read', {
    refine(call, conduct): void {
      const countsOneThing = call.options.length === 1 && call.has('--bytes', '--chars', '--lines', '--words');
      if (countsOneThing && call.operands.length === 0) printLines(conduct, [ANY_INTEGER]);
    },
  }),
  reader(
    'nl',
    `-b --body-numbering=, -d --section-delimiter=, -f --footer-numbering=, -h --header-numbering=, -i --line-increment=,
    -l --join-blank-lines=, -n --number-format=, -p --no-renumber, -s --number-separator=, -v --starting-line-number=,
    -w --number-width=`,
  ),
  reader(
    'cut',
    `-b --bytes=, -c --characters=, -d --delimiter=, -f --fields=, -n, --complement, -s --only-delimited,
    --output-delimiter=, -z --zero-terminated`,
  ),
  reader('paste', '-d --delimiters=, -s --serial, -z --zero-terminated'),
  reader('join', '-a=, -e=, -i --ignore-case, -j=, -o=, -t=, -v=, -1=, -2=, --header, -z --zero-terminated'),
  reader('comm', '-1, -2, -3, --output-delimiter=, --total, -z --zero-terminated'),
  reader('fold', '-b --bytes, -s --spaces, -NUM -w --width='),
  reader('fmt', '-p --prefix=, -s --split-only, -u --uniform-spacing, -NUM -w --width=, -g --goal='),
  reader('expand|unexpand', '-NUM -t --tabs='),
  reader('pr', '-D --date-format=, -h --header=, -l --length=, -o --indent=, -w --width=, -W --page-width=, -s[=]'),
  reader('tsort|sum'),
  reader('ptx', '-b --break-file=read, -i --ignore-file=read, -o --only-file=read, -w --width=', {
    operands: 'read',
    syntax: {},
    refine: noteOutputOperand,
  }),
  reader(
    'column',
    `-t --table, -s --separator=, -o --output-separator=, -c --output-width=, -N --table-columns=, -R --table-right=,
    -H --table-hide=, -W --table-wrap=, -l --table-columns-limit=`,
  ),
  reporter('col|colrm|numfmt|expr|factor|yes|envsubst'),
  reader('look', '-t --terminate=', { operands: 'text read' }),
  reader(
    'md5sum|sha1sum|sha224sum|sha256sum|sha384sum|sha512sum|b2sum',
    '-b --binary, -c --check, --tag, -t --text, -z --zero, --quiet, --status, --strict',
  ),
  reader('cksum|shasum|md5', '-a --algorithm=, -c --check'),
  reader(
    'od',
    `-A --address-radix=, -j --skip-bytes=, -N --read-bytes=, -S=, --strings[=], -t --format=, -w --width[=], --endian=`,
  ),
  reader('hexdump|hd', '-C --canonical, -e --format=, -f --format-file=read, -n --length=, -s --skip='),
  reader('strings', '-a --all, -NUM -n --bytes=, -t --radix=, -e --encoding=, -T --target=, -s --output-separator='),
  reader('bc', '-l --mathlib, -q --quiet'),
  reader('pv', '-s --size=, -L --rate-limit=, -N --name=, -l --line-mode, -p, -t, -e, -r, -b, -q --quiet', {
    syntax: {},
  }),

  reader('base64|base32|basenc', '-D -d --decode, -i --ignore-garbage, -w --wrap=', { when: { '--decode': DECODES } }),
  reader('rev', undefined, DECODES),
  reader('tac', '-b --before, -r --regex, -s --separator=', DECODES),
  reporter('tr', '-c -C --complement, -d --delete, -s --squeeze-repeats, -t --truncate-set1', DECODES),
  reader('uudecode', '-o --output-file=write', { ...DECODES, harmless: false }),
  reader('iconv', '-f --from-code=, -t --to-code=, -c, -l --list, -s --silent, -o --output=write', {
    ...DECODES,
    syntax: {},
    when: { '--output': NOT_HARMLESS },
  }),
  reader(
    'xxd',
    `-a, -b -bits, -c -cols=, -C, -E, -e, -g -groupsize=, -i -include, -l -len=, -n -name=, -o=, -p -ps -plain, -d,
    -revert -r, -s -seek=, -u`,
    { operands: 'read', syntax: {}, when: { '-r': DECODES }, refine: noteOutputOperand },
  ),

  reader(
    'sort',
    `-b --ignore-leading-blanks, -d --dictionary-order, -f --ignore-case, -g --general-numeric-sort,
    -i --ignore-nonprinting, -M --month-sort, -h --human-numeric-sort, -n --numeric-sort, -R --random-sort,
    --random-source=read, -r --reverse, --sort=, -V --version-sort, --batch-size=, -c, -C, --check[=],
    --compress-program=program, --debug, --files0-from=read, -k --key=, -m --merge, -o --output=write, -s --stable,
    -S --buffer-size=, -t --field-separator=, -T --temporary-directory=, --parallel=, -u --unique, -z --zero-terminated`,
    { syntax: {}, when: { '--output|--compress-program': NOT_HARMLESS } },
  ),
  reader(
    'uniq',
    `-c --count, -d --repeated, -D, --all-repeated[=], -NUM -f --skip-fields=, --group[=], -i --ignore-case,
    -s --skip-chars=, -u --unique, -z --zero-terminated, -w --check-chars=`,
    { operands: 'read', syntax: {}, refine: noteOutputOperand },
  ),
  reader(
    'shuf',
    `-e --echo, -i --input-range=, -n --head-count=, -o --output=write, --random-source=read, -r --repeat,
    -z --zero-terminated`,
    { syntax: {}, when: { '--echo': { operands: 'text...' }, '--output': NOT_HARMLESS } },
  ),
  {
    name: 'tee',
    options: '-a --append, -i --ignore-interrupts, -p, --output-error[=]',
    harmless: true,
    refine(call, conduct, { stdin }): void {
      for (const path of call.operands) conduct.uses(call.has('--append') ? 'edit' : 'write', path, { text: stdin });
      conduct.harmless = call.operands.every((path) => isKnown(path) && /^\/dev\/(null|stdout|stderr)$/.test(path));
      if (conduct.files.every(({ path }) => isKnown(path) && !/^\/(dev\/(stdout|fd)|proc)/.test(path))) {
        conduct.prints = stdin;
      }
    },
  },
  {
    name: 'sponge',
    options: '-a',
    operands: 'write',
    when: { '-a': { operands: 'edit' } },
  },
  {
    name: 'split',
    options: `-a --suffix-length=, --additional-suffix=, -b --bytes=, -C --line-bytes=, -d, --numeric-suffixes[=], -x,
      --hex-suffixes[=], -e --elide-empty-files, --filter=, -NUM -l --lines=, -n --number=, -t --separator=,
      -u --unbuffered, --verbose`,
    operands: 'read text',
    refine(call, conduct): void {
      const piece = concat(call.operands[1] ?? 'x', unknownWord('program'));
      const filter = call.value('--filter');
      if (filter === undefined) conduct.uses('write', piece);
      else conduct.runsShell(filter, { env: { FILE: piece }, ownStdin: true });
    },
  },
  {
    name: 'csplit',
    options: '-b --suffix-format=, -f --prefix=, -k --keep-files, -n --digits=, -s --silent --quiet, -z',
    operands: 'read text...',
    refine: (call, conduct) => conduct.uses('write', concat(call.value('--prefix') ?? 'xx', unknownWord('program'))),
  },
  { name: 'dos2unix|unix2dos', options: '-c --convmode=, -n --newfile', operands: 'edit...' },
  {
    // Its `!` command starts a shell, which is left unpredicted.
    name: 'dc',
    options: '-e --expression=, -f --file=read',
    operands: 'read...',
  },
];

/** For `INPUT [OUTPUT]`, where one pattern can fill both places. */
function noteOutputOperand(call: Call, conduct: Conduct): void {
  const [input, second] = call.operands;
  const output = maySplit(input) ? input : second;
  if (output === undefined || output === '-') return;
  conduct.uses('write', output);
  conduct.harmless = false;
}

function printContents(call: Call, conduct: Conduct, surroundings: Surroundings): void {
  if (call.options.length > 0 || !surroundings.isOutputRead) return;
  const parts: Word[] = [];
  for (const path of call.operands.length > 0 ? call.operands : ['-']) {
    const part = contentsOf(path, surroundings);
    if (part === undefined) return;
    parts.push(part);
  }
  conduct.prints = joinWords(parts, '');
}

function contentsOf(path: Word, surroundings: Surroundings): Word | undefined {
  if (path === '-' || path === '/dev/stdin') return surroundings.stdin;
  if (surroundings.filesMayHaveChanged) return undefined;
  const written = showWord(resolveWord(surroundings.cwd, path));
  if (isWithheld(written)) return undefined;
  const real = written.startsWith('/') ? surroundings.fs?.realPath(written) : undefined;
  if (real !== undefined && real !== written && isWithheld(real)) return undefined;
  const text = surroundings.readFile(path);
  return isKnown(text) && text.length > MAX_PRINTED_FILE ? undefined : text;
}

function isWithheld(path: string): boolean {
  return SECRET_NAME.test(baseName(path)) || SECRET_DIRECTORY.test(path) || LIVE_DIRECTORY.test(path);
}
