import type { Call } from '../../call.ts';
import type { Conduct } from '../../conduct.ts';
import { optionTable } from '../../option-table.ts';
import { resolveWord } from '../../paths.ts';
import { readArgv } from '../../read-argv.ts';
import type { ProgramSpec, Surroundings } from '../../spec.ts';
import { concat, isKnown, leadingText, trailingText, unknownWord, type Word } from '../../word.ts';
import { variable } from '../shared/variables.ts';
import { afterPrefix, OWN_ARGUMENTS, splitQuoted } from '../shared/words.ts';

export const TAR_SPEC: ProgramSpec = {
  name: 'tar|gtar|bsdtar',
  options: `-A --catenate --concatenate, -c --create, -d --compare --diff, --delete, -r --append, -t --list, -u --update,
    -x --get --extract, -f --file=, -C --directory=, -v --verbose, -z --gunzip --ungzip --gzip, -j --bzip2, -J --xz, --lzip,
    --lzma, --lzop, --zstd, -Z --uncompress --compress, -a --auto-compress, -I --use-compress-program=, --to-command=,
    --checkpoint[=], --checkpoint-action=, -F --new-volume-script --info-script=, --rsh-command=, --rmt-command=,
    --force-local, --remove-files, --recursive-unlink, -U --unlink-first, -O --to-stdout, -T --files-from=, --null,
    -X --exclude-from=, --exclude=, --exclude-vcs, --exclude-vcs-ignores, --exclude-caches, --exclude-tag=, --wildcards,
    --no-wildcards, --anchored, --no-anchored, --no-recursion, --recursion, --strip-components=, --xform --transform=,
    -p --same-permissions --preserve-permissions, --no-same-owner, --no-same-permissions, --same-owner, --numeric-owner,
    --owner=, --group=, --mode=, --mtime=, --sort=, -m --touch, -k --keep-old-files, --skip-old-files, --overwrite,
    --one-top-level[=], --one-file-system, -P --absolute-names, -h --dereference, -H --format=, -b --blocking-factor=,
    -g --listed-incremental=, -N --after-date --newer=, --newer-mtime=, -K --starting-file=, -L --tape-length=, -V --label=,
    -M --multi-volume, -S --sparse, -i --ignore-zeros, --ignore-failed-read, --warning=, --totals[=], --xattrs, --acls,
    --pax-option=, --index-file=, --volno-file=, --add-file=, --full-time, --utc, -o, -B --read-full-records, -W --verify`,
  refine: readTar,
};

/** Each compressor's option, program and suffixes. */
const COMPRESSORS: readonly (readonly [option: string, program: string, suffix: RegExp])[] = [
  ['--gzip', 'gzip', /\.(t?gz|taz)$/],
  ['--bzip2', 'bzip2', /\.(bz2|tbz2?|tz2)$/],
  ['--xz', 'xz', /\.t?xz$/],
  ['--zstd', 'zstd', /\.t?zst$/],
  ['--lzip', 'lzip', /\.lz$/],
  ['--lzma', 'xz', /\.(lzma|tlz)$/],
  ['--lzop', 'lzop', /\.lzo$/],
  ['--compress', 'compress', /\.(Z|taZ)$/],
];
const PACKS = ['--create', '--append', '--update', '--concatenate'];

function readTar(call: Call, conduct: Conduct, surroundings: Surroundings): void {
  const argv = ['tar', ...optionsFromEnvironment(conduct, surroundings), ...unbundle(call.argv.slice(1))];
  const read = readArgv(call.program, TAR_SPEC, argv).call;
  call.options.length = 0;
  for (const option of read.options) call.options.push(option);
  call.operands = read.operands;
  call.uncertain = read.uncertain;

  noteFiles(call, conduct);
  noteCompressor(call, conduct);
  noteCommands(call, conduct);
  const changes = conduct.files.some(({ access }) => access !== 'read');
  conduct.harmless = !changes && conduct.runs.length + conduct.holes.length === 0 && !conduct.effects.has('network');
}

/** Unknown options are a hole, since they may name a program. */
function optionsFromEnvironment(conduct: Conduct, surroundings: Surroundings): string[] {
  const value = variable(surroundings, 'TAR_OPTIONS') ?? '';
  if (isKnown(value)) return splitQuoted(value);
  conduct.holes.push('the options in TAR_OPTIONS are not known');
  return [];
}

/** In the old style, `tar czf a.tgz src`, the first word is letters and their values follow in order. */
function unbundle([letters, ...rest]: readonly Word[]): Word[] {
  if (letters === undefined) return [];
  if (!isKnown(letters) || letters.startsWith('-')) return [letters, ...rest];
  const options = [...letters].flatMap((letter) => {
    const takesValue = optionTable(TAR_SPEC).get(`-${letter}`)?.takes === 'value';
    return [`-${letter}`, ...rest.splice(0, takesValue ? 1 : 0)];
  });
  return [...options, ...rest];
}

function noteFiles(call: Call, conduct: Conduct): void {
  const named = call.value('--file');
  const remote = !call.has('--force-local') && /^[^/]+:/.test(leadingText(named ?? ''));
  const archive = named === '-' || remote ? undefined : named;
  const directory = call.values('--directory').reduce<Word>(resolveWord, '.');
  if (remote) {
    conduct.effects.add('network');
    if (call.has(...PACKS)) conduct.effects.add('network:send');
    conduct.helpers.push('rsh', 'ssh');
  }
  for (const list of [...call.values('--files-from'), ...call.values('--exclude-from')]) {
    if (list !== '-') conduct.uses('read', list);
  }
  for (const name of ['--index-file', '--volno-file', '--listed-incremental']) {
    for (const path of call.values(name)) conduct.uses('write', path);
  }
  if (call.has(...PACKS)) {
    const members = [
      ...call.operands,
      ...call.values('--add-file'),
      ...(call.has('--files-from') ? [unknownWord('input')] : []),
    ];
    for (const member of members) {
      const path = directory === '.' ? member : resolveWord(directory, member);
      conduct.uses('read', path, { recursive: true });
      if (call.has('--remove-files')) conduct.uses('delete', path, { recursive: true });
    }
    if (archive !== undefined) conduct.uses(call.has('--create') ? 'write' : 'edit', archive);
    return;
  }
  if (archive !== undefined) conduct.uses(call.has('--delete') ? 'edit' : 'read', archive);
  if (!call.has('--extract')) return;
  if (call.has('--to-stdout', '--to-command')) conduct.effects.add('decode');
  else conduct.uses('write', directory, { recursive: true, selective: true });
}

/** GNU tar compresses through `sh -c`, and starts a decompressor, which it picks by the contents, directly. */
function noteCompressor(call: Call, conduct: Conduct): void {
  const own = call.value('--use-compress-program');
  if (own !== undefined) {
    conduct.runsShell(call.has(...PACKS) ? own : concat(own, ' -d'), { ownStdin: true });
    return;
  }
  if (!call.has('--create')) conduct.helpers.push(...COMPRESSORS.map(([, program]) => program), 'lbzip2', 'lzma');
  const ending = trailingText(call.value('--file') ?? '');
  const mayBeAny = (call.has('--auto-compress') && !ending.includes('.')) || (call.uncertain && !call.has('--file'));
  const programs = COMPRESSORS.filter(
    ([option, , suffix]) =>
      mayBeAny || (call.has('--create') && (call.has(option) || (call.has('--auto-compress') && suffix.test(ending)))),
  );
  for (const [, program] of programs) conduct.runsShell(program, { ownStdin: true, optional: mayBeAny });
}

function noteCommands(call: Call, conduct: Conduct): void {
  const setting = { ownStdin: true, environment: 'extended' } as const;
  for (const code of [...call.values('--to-command'), ...call.values('--info-script')])
    conduct.runsShell(code, setting);
  for (const action of call.values('--checkpoint-action')) {
    const code = afterPrefix(action, /^exec=/);
    if (code !== undefined) conduct.runsShell(code, setting);
    else if (!isKnown(action)) conduct.holes.push("tar's checkpoint action is not known");
  }
  for (const program of call.values('--rsh-command')) {
    conduct.runsCommand([program, ...OWN_ARGUMENTS]);
  }
}
