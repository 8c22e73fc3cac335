import type { Call } from '../../call.ts';
import type { Conduct } from '../../conduct.ts';
import type { ProgramSpec, Surroundings } from '../../spec.ts';
import { concat, isKnown, joinWords, replaceMarker, showWord, sourcesOf, unknownWord } from '../../word.ts';

/** Past this many, listed items are treated as unknown. */
const MAX_RUNS = 32;

const FD_MARKERS = ['{}', '{/}', '{//}', '{.}', '{/.}'];

/** Programs that build commands from a list of items, as xargs does. */
export const BATCH_SPECS: readonly ProgramSpec[] = [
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
