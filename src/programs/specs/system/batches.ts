import type { Call } from '../../call.ts';
import type { Conduct } from '../../conduct.ts';
import type { ProgramSpec, Surroundings } from '../../spec.ts';
import {
  concat,
  isKnown,
  joinWords,
  replaceMarker,
  showWord,
  sourcesOf,
  unknownWord,
  unknownWords,
  type Word,
} from '../../word.ts';
import { entryOf, wordsOf } from './found-paths.ts';

/** Past these, known input is treated as unknown. The length is well below that at which xargs splits a command. */
const MAX_RUNS = 32;
const MAX_INPUT = 4096;

/** Programs that build commands from a list of items. */
export const BATCH_SPECS: readonly ProgramSpec[] = [
  {
    name: 'xargs|gxargs',
    syntax: { optionsFirst: true },
    options: `-0 --null, -a --arg-file=read, -d --delimiter=, -E=, -e --eof[=], -I=, -i --replace[=], -L=, -l --max-lines[=],
      -n --max-args=, -o --open-tty, -P --max-procs=, -p --interactive, --process-slot-var=, -r --no-run-if-empty,
      -s --max-chars=, --show-limits, -t --verbose, -x --exit`,
    harmless: true,
    refine: runXargs,
  },
  {
    // A Perl script that starts shells of its own, so the prediction serves only to judge the command.
    name: 'parallel',
    syntax: { optionsFirst: true },
    options: `-0 --null, -a --arg-file=read, -j -P --jobs=, -k --keep-order, -n --max-args=, -N=, -L=, -I=, -d --delimiter=,
      -C --colsep=, -S --sshlogin=, --joblog=write, --results=, --halt=, --timeout=, --delay=, --retries=, --tagstring=,
      --block=, --wd --workdir=, --env=, --load=, --tmpdir=, -q --quote, -X, -m, --pipe, --bar, --eta, --tag, --dry-run`,
    scope: 'open',
    when: { '--sshlogin': { effects: ['network'] } },
    refine: runParallel,
  },
  {
    name: 'fd|fdfind',
    syntax: { noAbbreviations: true },
    options: `-H --hidden, -I --no-ignore, -u --unrestricted, -s --case-sensitive, -i --ignore-case, -g --glob, --regex,
      -F --fixed-strings, -a --absolute-path, -l --list-details, -L --follow, -p --full-path, -0 --print0, -d --max-depth=,
      --min-depth=, --exact-depth=, -E --exclude=, -t --type=, -e --extension=, -S --size=, --changed-within=,
      --changed-before=, -o --owner=, -c --color=, -j --threads=, --max-results=, -1, -q --quiet, --base-directory=chdir,
      --search-path=list, --strip-cwd-prefix, --no-ignore-vcs, --prune, --batch-size=, -x --exec=, -X --exec-batch=`,
    operands: 'text list...',
    harmless: true,
    when: { '--list-details': { helpers: ['ls'] }, '--exec|--exec-batch': { operands: 'text...', harmless: false } },
    refine: runFd,
  },
];

function runXargs(call: Call, conduct: Conduct, surroundings: Surroundings): void {
  const file = call.value('--arg-file');
  const input = file === undefined || file === '-' ? surroundings.stdin : unknownWord('input');
  const command = call.operands.length > 0 ? call.operands : ['echo'];
  const marker = call.value('-I') ?? (call.has('--replace') ? (call.value('--replace') ?? '{}') : undefined);
  const separator = separatorOf(call, marker !== undefined);
  const items = isKnown(input) ? knownItems(input, separator, call) : undefined;
  const from = sourcesOf(input ?? '');
  const entry = isKnown(separator) ? entryOf(input, separator) : undefined;
  const slot = call.value('--process-slot-var');
  const run = (argv: readonly Word[]): void =>
    conduct.runsCommand(argv, {
      ownStdin: file === undefined,
      env: isKnown(slot) ? { [slot]: unknownWord('program') } : undefined,
    });

  if (marker === undefined) {
    const batches = items && batchesOf(items, call);
    for (const batch of batches ?? [[entry ? { ...entry, splits: true } : wordsOf(input)]]) {
      run([...command, ...batch]);
    }
  } else if (!isKnown(marker) || marker === '') {
    run([command[0] as Word, unknownWords('input', from)]);
  } else {
    const each = items && items.length > 0 && items.length <= MAX_RUNS ? items : [entry ?? unknownWord('input', from)];
    for (const item of each) run(command.map((word) => replaceMarker(word, marker, item)));
    // A later `-n` or `-L` cancels `-I`, and the items are appended after all.
    const last = call.options.findLast(({ name }) => /^(-I|--replace|-L|--max-lines|--max-args)$/.test(name));
    if (last && !/^(-I|--replace)$/.test(last.name) && !(last.name === '--max-args' && last.value === '1')) {
      run([...command, unknownWords('input', from)]);
    }
  }
}

/** `undefined` when any blank ends an item. */
function separatorOf(call: Call, byLine: boolean): Word | undefined {
  const given = call.options.findLast(({ name }) => name === '--null' || name === '--delimiter');
  if (!given) return byLine ? '\n' : undefined;
  return given.value === '\\n' ? '\n' : (given.value ?? '\0');
}

function knownItems(input: string, separator: Word | undefined, call: Call): string[] | undefined {
  if (input.length > MAX_INPUT || call.has('-E', '--eof', '--max-chars')) return undefined;
  if (call.has('--null', '--delimiter')) {
    if (!isKnown(separator) || separator.length !== 1 || (separator !== '\0' && input.includes('\0'))) return undefined;
    const items = input.split(separator);
    return items.at(-1) === '' ? items.slice(0, -1) : items;
  }
  if (/["'\\\0\r\f\v]/.test(input)) return undefined;
  return input
    .split(separator === undefined ? /[ \t\n]+/ : '\n')
    .map((item) => item.replace(/^[ \t]+/, ''))
    .filter((item) => item !== '');
}

function batchesOf(items: readonly string[], call: Call): (readonly Word[])[] | undefined {
  if (call.has('-L', '--max-lines')) return undefined;
  if (items.length === 0) return [[]];
  const given = call.value('--max-args');
  const size = given === undefined ? items.length : isKnown(given) ? Number(given) : Number.NaN;
  if (!(size >= 1 && items.length <= size * MAX_RUNS)) return undefined;
  return Array.from({ length: Math.ceil(items.length / size) }, (_, at) => items.slice(at * size, (at + 1) * size));
}

function runParallel(call: Call, conduct: Conduct, { stdin }: Surroundings): void {
  if (call.has('--dry-run')) return;
  const end = call.operands.findIndex((word) => isKnown(word) && word.startsWith(':::'));
  const command = end < 0 ? call.operands : call.operands.slice(0, end);
  const listed = call.operands[end] === ':::' ? call.operands.slice(end + 1) : [];
  const isOneList = listed.length > 0 && listed.length <= MAX_RUNS && !listed.includes(':::');
  const fromInput = command.length === 0 && isKnown(stdin) ? stdin : unknownWord('input', sourcesOf(stdin ?? ''));
  const marker = showWord(call.value('-I') ?? '{}') || '{}';
  const code = joinWords(command, ' ');
  const placesItem = showWord(code).includes(marker) || /\{[\d./#%]+\}/.test(showWord(code));
  for (const item of isOneList ? listed : [fromInput]) {
    if (command.length === 0) conduct.runsShell(item, { ownStdin: true });
    else
      conduct.runsShell(placesItem ? replaceMarker(code, marker, '"$@"') : concat(code, ' "$@"'), {
        args: [item],
        ownStdin: true,
      });
  }
}

/** fd's command runs from its option to a `;` or the end, so it is read from the argument vector. */
function runFd(call: Call, conduct: Conduct): void {
  const { argv } = call;
  for (let at = 1; at < argv.length; at++) {
    if (!/^(-[HIusigFaLp]*[xX]|--exec(-batch)?)$/.test(showWord(argv[at] ?? ''))) continue;
    const path = { ...unknownWord('input'), splits: /X|batch/.test(showWord(argv[at] ?? '')) };
    const end = argv.indexOf(';', at);
    const words = argv.slice(at + 1, end < 0 ? undefined : end);
    const filled = words.map((word) => FD_MARKERS.reduce((text, marker) => replaceMarker(text, marker, path), word));
    const placesPath = words.some((word) => FD_MARKERS.some((marker) => showWord(word).includes(marker)));
    conduct.runsCommand(placesPath ? filled : [...words, path]);
    at += words.length;
  }
}

const FD_MARKERS = ['{}', '{/}', '{//}', '{.}', '{/.}'];
