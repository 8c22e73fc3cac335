import {
  concat,
  isKnown,
  isPlainText,
  mergeSources,
  type UnknownWord,
  unknownWord,
  unknownWords,
  type Word,
} from '../../programs/word.ts';
import { addInputFlows } from '../launch/flows.ts';
import { afterwards, either, type Outcome, outcomeOf } from '../state/outcome.ts';
import { readScalar } from '../state/read-variable.ts';
import { SOME_NUMBER } from '../state/special-variables.ts';
import { join } from '../state/state.ts';
import { type Channel, leaveUnread, mayConsume, pickedChannel, textIn } from '../state/streams.ts';
import { allSources, anyOf } from '../state/word-summary.ts';
import { assign, assignArray, assignNamed, referenceNamed } from '../state/write-variable.ts';
import { walkCode } from '../walk/code.ts';
import { DEFAULT_IFS } from '../words/fields.ts';
import { type Builtins, type BuiltinUse, FLAGGED, RAW } from './builtin.ts';

export const INPUT_BUILTINS: Builtins = {
  read: { ...FLAGGED, options: '-e, -r, -s, -a=, -d=, -i=, -n=, -N=, -p=, -t=, -u=', run: read },
  'mapfile|readarray': { ...FLAGGED, bashOnly: true, options: '-t, -d=, -n=, -O=, -s=, -u=, -C=, -c=', run: mapfile },
  getopts: { ...RAW, run: getopts },
  wait: {
    ...FLAGGED,
    options: '-f, -n, -p=',
    run({ shell, call }): Outcome {
      for (const name of call.values('-p')) assignNamed(shell, name, unknownWord('variable'));
      return either(shell.state);
    },
  },
};

interface Input {
  readonly channel: Channel | undefined;
  readonly text: Word;
  /** Stands for any part of the text. */
  readonly part: UnknownWord;
}

function inputOf({ shell, call, draft }: BuiltinUse): Input {
  const descriptor = call.value('-u') ?? '0';
  const channel = isKnown(descriptor) ? shell.descriptors.get(Number(descriptor)) : pickedChannel(shell, descriptor);
  if (channel) addInputFlows(shell, draft, channel, 'stdin');
  const text = channel ? textIn(shell, channel) : unknownWord('input');
  return { channel, text, part: unknownWord('input', mergeSources(allSources([text]), [draft.id])) };
}

function read(use: BuiltinUse): Outcome {
  const { shell, call } = use;
  const { channel, text, part } = inputOf(use);
  const separators = readScalar(shell, 'IFS') ?? DEFAULT_IFS;
  const array = call.value('-a');
  const names = call.operands.length > 0 || array ? call.operands : ['REPLY'];
  const isSimple = call.options.every(({ name, unlisted }) => !unlisted && /^-[rsapu]$/.test(name));
  const end = isKnown(text) ? text.indexOf('\n') : -1;
  const line = isKnown(text) ? text.slice(0, end < 0 ? undefined : end) : '';
  const isPlain = isSimple && isKnown(text) && isKnown(separators) && !(call.has('-r') ? /\0/ : /[\\\0]/).test(line);
  const fields = isPlain
    ? splitLine(
        line,
        call.operands.length > 0 || array ? separators : '',
        array ? Number.POSITIVE_INFINITY : names.length,
      )
    : undefined;

  if (channel && fields && isKnown(text)) leaveUnread(shell, channel, end < 0 ? '' : text.slice(end + 1));
  else if (channel) mayConsume(shell, channel);
  if (array) assignList(use, array, fields ?? [unknownWords('input', part.from)]);
  else for (const [at, name] of names.entries()) assignNamed(shell, name, fields ? (fields[at] ?? '') : part);
  return outcomeOf(shell.state, fields && end >= 0);
}

/** The last of `count` fields takes the rest of the line. `undefined` where shells differ. */
function splitLine(line: string, separators: string, count: number): string[] | undefined {
  const blanks = [...separators].filter((character) => DEFAULT_IFS.includes(character));
  let [at, end] = [0, line.length];
  const skipBlanks = (): void => {
    while (at < end && blanks.includes(line.charAt(at))) at++;
  };
  while (blanks.includes(line.charAt(end - 1))) end--;
  if ((end > 0 && separators.includes(line.charAt(end - 1))) || !isPlainText(separators)) return undefined;
  const fields: string[] = [];
  for (skipBlanks(); at < end && fields.length < count - 1; skipBlanks()) {
    const start = at;
    while (at < end && !separators.includes(line.charAt(at))) at++;
    fields.push(line.slice(start, at));
    skipBlanks();
    if (at < end && separators.includes(line.charAt(at))) at++;
  }
  return at < end ? [...fields, line.slice(at, end)] : fields;
}

function mapfile(use: BuiltinUse): Outcome {
  const { shell, call } = use;
  const { channel, text, part } = inputOf(use);
  const isPlain =
    isKnown(text) && !text.includes('\0') && call.options.every(({ name }) => name === '-t' || name === '-u');
  const lines = isPlain
    ? (text.match(/[^\n]*\n|[^\n]+/g) ?? []).map((line) => (call.has('-t') ? line.replace(/\n$/, '') : line))
    : undefined;
  if (channel) mayConsume(shell, channel);
  assignList(use, call.operands[0] ?? 'MAPFILE', lines ?? [unknownWords('input', part.from)]);
  for (const callback of call.values('-C')) {
    const skipped = shell.state;
    shell.state = join(
      skipped,
      afterwards(walkCode(shell, concat(callback, ' "$RANDOM" "$_"'), 'the callback of mapfile')),
    );
  }
  return either(shell.state);
}

function assignList({ shell }: BuiltinUse, name: Word, values: readonly Word[]): void {
  const reference = referenceNamed(shell, name);
  if (reference)
    assignArray(
      shell,
      reference.name,
      values.map((value) => ({ value })),
    );
}

function getopts({ shell, args }: BuiltinUse): Outcome {
  if (args[1] !== undefined) assignNamed(shell, args[1], unknownWord('input'));
  assign(shell, { name: 'OPTARG' }, { ...anyOf(args), why: 'input' });
  assign(shell, { name: 'OPTIND' }, SOME_NUMBER);
  return either(shell.state);
}
