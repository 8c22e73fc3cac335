import type { Call } from '../../call.ts';
import type { Conduct } from '../../conduct.ts';
import type { CommandSpec, ProgramSpec } from '../../spec.ts';
import { ANY_NAME, concat, isKnown, leadingText, unknownWord, type Word } from '../../word.ts';
import { withoutLastPiece } from '../shared/words.ts';
import { reader } from './common.ts';
import { DECOMPRESSORS } from './search.ts';

const MERGED = { recursive: true, selective: true };
const COMPRESSOR_OPTIONS = `-c --to-stdout --stdout, -d --uncompress --decompress, -f --force, -k --keep, -q --quiet,
  -t --test, -v --verbose, -NUM --level, --best, --fast[=]`;

/** A name that has `un` at its start decompresses, and one that ends in `cat` does so to standard output. */
function compressor(name: string, suffix: string, options: string, more?: CommandSpec): ProgramSpec {
  return {
    name,
    options: `${COMPRESSOR_OPTIONS}, ${options}`,
    refine: (call, conduct) => compress(call, conduct, suffix),
    ...more,
  };
}

const GZIP_OPTIONS = '-l --list, -n --no-name, -N --name, -r --recursive, -S --suffix=, --rsyncable';

const SEVEN_ZIP_UNPACKS: CommandSpec = {
  operands: 'read text...',
  refine(call, conduct): void {
    if (call.has('-so')) conduct.effects.add('decode');
    else conduct.uses('write', call.value('-o') ?? '.', MERGED);
  },
};

export const ARCHIVE_SPECS: readonly ProgramSpec[] = [
  compressor('gzip', '.gz', GZIP_OPTIONS),
  compressor('gunzip|zcat|uncompress', '.gz', GZIP_OPTIONS, { helpers: ['gzip'] }),
  compressor('pigz|unpigz', '.gz', `${GZIP_OPTIONS}, -p --processes=, -b --blocksize=`),
  compressor('compress', '.Z', '-b=, -r --recursive'),
  compressor('bzip2|bunzip2|bzcat|pbzip2|lbzip2', '.bz2', '-z --compress, -s --small'),
  compressor(
    'xz|unxz|xzcat|lzma|unlzma|lzcat',
    '.xz',
    '-z --compress, -l --list, -e --extreme, -T --threads=, -F --format=, -C --check=, -S --suffix=, -M --memlimit=',
  ),
  compressor('lzip', '.lz', '-l --list, -o --output='),
  compressor('lzop', '.lzo', '-l --list, -o --output=, -U --rm'),
  compressor(
    'zstd|unzstd|zstdcat|zstdmt',
    '.zst',
    '-l --list, -o --output=, --rm, -r --recursive, -D=read, -T --threads[=]',
  ),
  compressor('brotli', '.br', '-o --output=, -j --rm'),
  compressor('lz4|unlz4|lz4cat', '.lz4', '--rm, -m --multiple'),
  reader('zipinfo'),
  reader('zdiff|zcmp|zless|zmore|bzless|xzless', undefined, { scope: 'open', harmless: false, helpers: DECOMPRESSORS }),
  {
    name: 'zip',
    options: `-r --recurse-paths, -R --recurse-patterns, -m --move, -d --delete, -u --update, -f --freshen, -j --junk-paths,
      -q --quiet, -v --verbose, -y --symlinks, -X --no-extra, -D --no-dir-entries, -e --encrypt, -P --password=, -NUM --level,
      -b --temp-path=, -n --suffixes=, -t --from-date=, -s --split-size=, -Z --compression-method=, -O --output-file=write,
      -x --exclude, -i --include, -@ --names-stdin, -FS --filesync, -T --test, -TT --unzip-command=`,
    refine: readZip,
  },
  {
    name: 'unzip',
    options: '-d=, -l, -t, -v, -z, -Z, -p, -c, -o, -n, -q, -j, -a, -u, -f, -x, -C, -L, -P=, -1',
    operands: 'read text...',
    refine(call, conduct): void {
      if (call.has('-p', '-c')) conduct.effects.add('decode');
      conduct.harmless = call.has('-l', '-t', '-v', '-z', '-Z', '-p', '-c');
      if (!conduct.harmless) conduct.uses('write', call.value('-d') ?? '.', MERGED);
    },
  },
  {
    name: '7z|7za|7zr|7zz',
    options: '-o[=], -p[=], -t[=], -m[=], -x[=], -i[=], -r[=], -y, -so, -si, -sdel',
    helpers: ['7z', '7za', '7zr', '7zz'],
    subcommands: {
      'a|u': {
        operands: 'edit read...',
        recursive: true,
        refine(call, conduct): void {
          if (call.has('-sdel'))
            for (const path of call.operands.slice(1)) conduct.uses('delete', path, { recursive: true });
        },
      },
      'x|e': SEVEN_ZIP_UNPACKS,
      'l|t': { operands: 'read text...', harmless: true },
      'd|rn': { operands: 'edit text...' },
    },
  },
  {
    name: 'cpio',
    options: `-o --create, -i --extract, -p --pass-through, -t --list, -F --file=, -I=read, -O=write, -H --format=, -0 --null,
      -d --make-directories, -m --preserve-modification-time, -u --unconditional, -v --verbose, -a, -l --link, -c, -B,
      -D --directory=chdir, -R --owner=, -E --pattern-file=read, --quiet, --to-stdout, --no-absolute-filenames`,
    refine(call, conduct): void {
      for (const archive of call.values('--file')) conduct.uses(call.has('--create') ? 'write' : 'read', archive);
      if (call.has('--create', '--pass-through')) conduct.uses('read', unknownWord('input'));
      if (call.has('--create', '--list', '--to-stdout')) return;
      conduct.uses('write', call.has('--pass-through') ? (call.operands[0] ?? '.') : '.', MERGED);
    },
  },
];

function compress(call: Call, conduct: Conduct, usualSuffix: string): void {
  const { program } = call;
  const isCat = program.endsWith('cat');
  const expands = isCat || /^.?un/.test(program) || call.has('--decompress');
  const output = call.value('--output');
  const paths = call.operands.filter((path) => path !== '-');
  const onlyReads = output === undefined && (isCat || paths.length === 0 || call.has('--stdout', '--test', '--list'));
  const keepsByDefault = /zstd|lz4|lzop|brotli/.test(program);
  const removes = !onlyReads && (keepsByDefault ? call.has('--rm') : !call.has('--keep'));
  const recursive = call.has('--recursive');
  const suffix = call.value('--suffix') ?? usualSuffix;
  if (expands) conduct.effects.add('decode');
  conduct.harmless = onlyReads;
  if (output !== undefined) conduct.uses('write', output);
  for (const path of paths) {
    conduct.uses('read', path, { recursive });
    if (!onlyReads && output === undefined) conduct.uses('write', expands ? withoutSuffix(path) : concat(path, suffix));
    if (removes) conduct.uses('delete', path, { recursive, moved: true });
  }
}

function withoutSuffix(path: Word): Word {
  const strip = (text: string): string => text.replace(/\.t(gz|bz2?|xz|zst)$/, '.tar.').replace(/\.\w*$/, '');
  if (isKnown(path)) return strip(path);
  const last = path.pieces.at(-1);
  return typeof last === 'string' ? concat(withoutLastPiece(path), strip(last)) : path;
}

function readZip(call: Call, conduct: Conduct): void {
  // Patterns follow `-x` and `-i`, up to the end.
  const patternsAt = call.argv.findIndex((word) => /^(-[xi]|--(ex|in)clude)$/.test(leadingText(word)));
  const patterns = new Set(patternsAt < 0 ? [] : call.argv.slice(patternsAt));
  const before = new Set(call.argv.slice(0, patternsAt < 0 ? undefined : patternsAt));
  const [archive, ...members] = call.operands.filter((word) => before.has(word) || !patterns.has(word));
  const recursive = call.has('--recurse-paths', '--recurse-patterns');
  if (archive !== undefined && archive !== '-') {
    conduct.uses('edit', isKnown(archive) && !/\.[^/]*$/.test(archive) ? `${archive}.zip` : archive);
  }
  for (const member of call.has('--delete') ? [] : members) {
    conduct.uses('read', member, { recursive });
    if (call.has('--move')) conduct.uses('delete', member, { recursive });
  }
  if (call.has('--test')) testZip(call.value('--unzip-command'), leadingText(archive ?? ''), conduct);
}

/** zip tests a temporary copy beside the archive, and first asks the usual unzip for its version. */
function testZip(command: Word | undefined, archive: string, conduct: Conduct): void {
  const directory = archive.slice(0, archive.lastIndexOf('/') + 1);
  if (command === undefined) conduct.runsShell('unzip -v');
  // Debian's builds differ in the quotes they put around the name.
  for (const quote of directory.includes("'") ? ['"'] : ['"', "'"]) {
    const copy = concat(`${quote}${directory}zi`, unknownWord('temp', [], ANY_NAME), quote);
    conduct.runsShell(concat(command ?? 'unzip -t -qq', ' ', copy));
  }
}
