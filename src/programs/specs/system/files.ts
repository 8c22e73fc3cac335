import type { Call } from '../../call.ts';
import type { Conduct } from '../../conduct.ts';
import type { ProgramSpec, Surroundings } from '../../spec.ts';
import {
  ANY_NAME,
  concat,
  isKnown,
  leadingText,
  splitAssignment,
  trailingText,
  unknownWord,
  type Word,
} from '../../word.ts';
import { lineUnlessItFails } from '../shared/output.ts';
import { inDirectory } from '../shared/places.ts';
import { group } from '../shared/traits.ts';
import { variable } from '../shared/variables.ts';
import { withoutLastPiece } from '../shared/words.ts';

/** Programs that make, change and remove files. */
export const FILE_SPECS: readonly ProgramSpec[] = [
  {
    name: 'rm',
    options: `-f --force, -i, -I, --interactive[=], --one-file-system, --no-preserve-root, --preserve-root[=],
      -r -R --recursive, -d --dir, -v --verbose`,
    operands: 'delete...',
    when: { '--recursive': { recursive: true } },
  },
  { name: 'rmdir', options: '--ignore-fail-on-non-empty, -p --parents, -v --verbose', operands: 'delete...' },
  { name: 'unlink', operands: 'delete' },
  { name: 'trash|trash-put', scope: 'open', options: '--trash-dir=, -h --help', refine: moveToTrash },
  {
    name: 'gio',
    scope: 'open',
    ...group({
      trash: {
        options: '-f --force, --empty, --list, --restore',
        when: { '--restore': { inert: true } },
        refine: moveToTrash,
      },
      remove: { options: '-f --force', operands: 'delete...' },
    }),
  },
  {
    name: 'shred',
    options: `-f --force, -n --iterations=, --random-source=read, -s --size=, -u, --remove[=], -v --verbose, -x --exact,
      -z --zero`,
    operands: 'write...',
    refine(call, conduct): void {
      if (call.has('-u', '--remove')) for (const path of call.operands) conduct.uses('delete', path);
    },
  },
  { name: 'mkdir', options: '-m --mode=, -p --parents, -v --verbose, -Z, --context[=]', operands: 'mkdir...' },
  {
    name: 'touch',
    options: '-a, -c --no-create, -d --date=, -f, -h --no-dereference, -m, -r --reference=list, -t=, --time=',
    operands: 'edit...',
  },
  {
    name: 'truncate',
    options: '-c --no-create, -o --io-blocks, -r --reference=list, -s --size=',
    refine(call, conduct): void {
      const grows = /^[+>%]/.test(leadingText(call.value('--size') ?? ''));
      for (const path of call.operands) conduct.uses(grows ? 'edit' : 'write', path);
    },
  },
  { name: 'fallocate', options: '-l --length=, -o --offset=, -p --punch-hole, -z --zero-range', operands: 'edit' },
  {
    name: 'mkfifo',
    options: '-m --mode=, -Z, --context[=]',
    refine(call, conduct): void {
      for (const path of call.operands) conduct.uses('write', path, { fifo: true });
    },
  },
  {
    name: 'mknod',
    options: '-m --mode=, -Z, --context[=]',
    refine({ operands: [path, type] }, conduct): void {
      if (path !== undefined) conduct.uses('write', path, { fifo: type === 'p' });
    },
  },
  {
    name: 'mktemp',
    options: '-d --directory, -u --dry-run, -q --quiet, --suffix=, -p=, --tmpdir[=], -t',
    refine: makeTemporary,
  },
  { name: 'dd', refine: copyBlocks },
  { name: 'sync', options: '-d --data, -f --file-system', harmless: true },
];

function moveToTrash(call: Call, conduct: Conduct): void {
  for (const path of call.operands) conduct.uses('delete', path, { recursive: true, moved: true });
}

function makeTemporary(call: Call, conduct: Conduct, surroundings: Surroundings): void {
  const [template] = call.operands;
  const given = call.value('-p') ?? call.value('--tmpdir');
  const fromEnvironment = variable(surroundings, 'TMPDIR');
  const directory = (call.has('-t') ? fromEnvironment || given : given || fromEnvironment) || '/tmp';
  const parent = template === undefined || call.has('-p', '--tmpdir', '-t') ? directory : undefined;
  const path = concat(inDirectory(parent, fillTemplate(template ?? 'tmp.XXXXXXXXXX')), call.value('--suffix') ?? '');
  conduct.prints = lineUnlessItFails(path);
  if (!call.has('--dry-run')) conduct.uses(call.has('--directory') ? 'mkdir' : 'write', path);
}

function fillTemplate(template: Word): Word {
  const tail = trailingText(template);
  const end = tail.lastIndexOf('XXX') + 3;
  if (end < 3) return unknownWord('substitution');
  let begin = end;
  while (tail[begin - 1] === 'X') begin--;
  const start = isKnown(template) ? '' : withoutLastPiece(template);
  return concat(start, tail.slice(0, begin), unknownWord('temp', [], ANY_NAME), tail.slice(end));
}

function copyBlocks(call: Call, conduct: Conduct): void {
  const settings = new Map(call.operands.map((word) => splitAssignment(word) ?? ['unknown', word]));
  const input = settings.get('if');
  const output = settings.get('of') ?? settings.get('unknown');
  const conversions = leadingText(settings.get('conv') ?? '');
  if (input !== undefined) conduct.uses('read', input);
  if (output !== undefined) {
    const isWhole = !['conv', 'count', 'skip', 'iseek'].some((name) => settings.has(name));
    const copyOf = isWhole ? input : undefined;
    conduct.uses(conversions.includes('notrunc') || settings.has('seek') ? 'edit' : 'write', output, { copyOf });
  }
  if (/swab|case|ascii|ebcdic|ibm/.test(conversions)) conduct.effects.add('decode');
  conduct.harmless = output === undefined || output === '/dev/null';
}
