import type { Call } from '../../call.ts';
import type { Conduct } from '../../conduct.ts';
import type { ProgramSpec, Surroundings } from '../../spec.ts';
import { isKnown, replaceMarker, sourcesOf, unknownWord, unknownWords, type Word } from '../../word.ts';
import { entryOf, wordsOf } from './found-paths.ts';

/** Past these, known input is treated as unknown. The length is well below that at which xargs splits a command. */
const MAX_RUNS = 32;
const MAX_INPUT = 4096;

export const XARGS_SPEC: ProgramSpec = {
  name: 'xargs|gxargs',
  syntax: { optionsFirst: true },
  options: `-0 --null, -a --arg-file=read, -d --delimiter=, -E=, -e --eof[=], -I=, -i --replace[=], -L=, -l --max-lines[=],
    -n --max-args=, -o --open-tty, -P --max-procs=, -p --interactive, --process-slot-var=, -r --no-run-if-empty,
    -s --max-chars=, --show-limits, -t --verbose, -x --exit`,
  harmless: true,
  refine: runXargs,
};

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
