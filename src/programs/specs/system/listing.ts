import type { Call } from '../../call.ts';
import type { Conduct } from '../../conduct.ts';
import { baseName, baseNameOfWord, directoryName, resolvePath, resolveWord } from '../../paths.ts';
import type { ProgramSpec, Surroundings } from '../../spec.ts';
import { concat, isKnown, joinWords, trailingText, unknownWord, type Word } from '../../word.ts';
import { lineUnlessItFails } from '../shared/output.ts';
import { NOT_HARMLESS } from '../shared/traits.ts';
import { maySplit, withoutLastPiece } from '../shared/words.ts';
import { reporter } from './common.ts';

const LISTS = { operands: 'list...' };

/** Programs that look at names and metadata, never contents. */
export const LISTING_SPECS: readonly ProgramSpec[] = [
  reporter(
    'ls|dir|vdir',
    `-a --all, -A --almost-all, -d --directory, -h --human-readable, -i --inode, -l, -1, -r --reverse, -R --recursive,
    -s --size, -S, -t, -F, --classify[=], --color[=], --block-size=, --format=, --hide=, -I --ignore=, --sort=, --time=,
    --time-style=, -T --tabsize=, -w --width=, --quoting-style=, --indicator-style=, -L --dereference`,
    { ...LISTS, when: { '--recursive': { recursive: true } } },
  ),
  reporter('stat', '-L --dereference, -f --file-system, -c --format=, --printf=, -t --terse, --cached=', LISTS),
  reporter(
    'du',
    `-a --all, -B --block-size=, -c --total, -d --max-depth=, -h --human-readable, -s --summarize, -t --threshold=,
    --exclude=, -X --exclude-from=read, --files0-from=read, --time-style=`,
    { ...LISTS, recursive: true },
  ),
  reporter('df', '-B --block-size=, -h --human-readable, -t --type=, -x --exclude-type=, --output[=]', LISTS),
  reporter('lsattr|getfacl|getfattr|getcap|namei|pathchk|mountpoint', undefined, LISTS),
  reporter('locate|plocate|mlocate|whereis'),
  {
    name: 'tree',
    options: `-a, -d, -l, -f, -x, -L=, -P=, -I=, --gitignore, --ignore-case, --matchdirs, --prune, --noreport, --charset=,
      --filelimit=, -o=write, -q, -N, -Q, -p, -u, -g, -s, -h, --si, --du, -D, --timefmt=, -F, --inodes, -v, -t, -c, -U,
      -r, --dirsfirst, --filesfirst, --sort=, -i, -A, -S, -n, -C, -X, -J, -H=, -T=`,
    ...LISTS,
    recursive: true,
    harmless: true,
    when: { '-o': NOT_HARMLESS },
  },
  {
    name: 'file',
    options: `-b --brief, -i --mime, --mime-type, --mime-encoding, -L --dereference, -h --no-dereference, -k --keep-going,
      -N --no-pad, -0 --print0, -s --special-files, -F --separator=, -e --exclude=, -f --files-from=read,
      -m --magic-file=read, -z --uncompress, -Z --uncompress-noreport, -C --compile, -r --raw, --extension`,
    ...LISTS,
    harmless: true,
    when: {
      '--compile': NOT_HARMLESS,
      '--uncompress|--uncompress-noreport': { helpers: ['gzip', 'bzip2', 'xz', 'zstd', 'lzip', 'lz4', 'lrzip'] },
    },
  },
  reporter('dirname', '-z --zero', {
    refine: (call, conduct) => printEach(call, call.operands, conduct, directoryOf),
  }),
  reporter('basename', '-a --multiple, -s --suffix=, -z --zero', {
    syntax: { anyOption: true, optionsFirst: true },
    refine(call, conduct): void {
      const many = call.has('--multiple', '--suffix');
      const suffix = (many ? call.value('--suffix') : call.operands[1]) ?? '';
      if (!isKnown(suffix)) return;
      printEach(call, many ? call.operands : call.operands.slice(0, 1), conduct, (path) => {
        const name = baseNameOfWord(path);
        return isKnown(name) && suffix && name !== suffix && name.endsWith(suffix)
          ? name.slice(0, -suffix.length)
          : name;
      });
    },
  }),
  reporter(
    'realpath',
    `-e --canonicalize-existing, -m --canonicalize-missing, -L --logical, -P --physical, -q --quiet, --relative-to=,
    --relative-base=, -s --strip --no-symlinks, -z --zero`,
    {
      ...LISTS,
      refine(call, conduct, surroundings): void {
        if (call.has('--relative-to', '--relative-base', '--no-symlinks', '--logical')) return;
        printEach(call, call.operands, conduct, (path) => realPathOf(path, surroundings));
      },
    },
  ),
  reporter(
    'readlink',
    '-f --canonicalize, -e --canonicalize-existing, -m --canonicalize-missing, -n --no-newline, -z --zero',
    {
      ...LISTS,
      refine(call, conduct, surroundings): void {
        if (call.options.length !== 1 || !call.options[0]?.name.startsWith('--canonicalize')) return;
        printEach(call, call.operands, conduct, (path) => realPathOf(path, surroundings));
      },
    },
  ),
  reporter('pwd', '-L --logical, -P --physical', {
    refine(call, conduct, surroundings): void {
      if (!call.has('--logical')) printEach(call, ['.'], conduct, (path) => realPathOf(path, surroundings));
    },
  }),
  reporter('which|which.debianutils|which.gnu', '-a', {
    refine(call, conduct, surroundings): void {
      if (call.options.length === 0) printEach(call, call.operands, conduct, (name) => locate(name, surroundings));
    },
  }),
];

/** One line for each word, if something is known of them all. */
function printEach(
  call: Call,
  words: readonly Word[],
  conduct: Conduct,
  lineOf: (word: Word) => Word | undefined,
): void {
  if (words.length === 0 || call.has('--zero') || words.some(maySplit)) return;
  const lines = words.map(lineOf);
  if (lines.every((line) => line !== undefined)) conduct.prints = joinWords(lines.map(lineUnlessItFails), '');
}

function directoryOf(path: Word): Word | undefined {
  if (isKnown(path)) return directoryName(path);
  const tail = trailingText(path);
  if (!/\/[^/]/.test(tail)) return undefined;
  const start = withoutLastPiece(path);
  const parent = directoryName(tail);
  if (parent !== '/') return concat(start, parent);
  // An unknown start may be empty or end in a slash, which changes the answer.
  const last = start.pieces.at(-1);
  return typeof last === 'object' && last.fits === 'name' ? start : undefined;
}

function realPathOf(path: Word, { cwd, fs, filesMayHaveChanged, isOutputRead }: Surroundings): string | undefined {
  if (!isOutputRead) return undefined;
  // Past a link, `..` leads elsewhere than the text says, so the path is followed one step at a time.
  const start = resolveWord(cwd, isKnown(path) && path.startsWith('/') ? '/' : '.');
  if (!isKnown(path) || !isKnown(start) || !start.startsWith('/') || filesMayHaveChanged) return undefined;
  if (/^\/(proc|dev)\//.test(path)) return undefined;
  let real = fs?.realPath(start);
  for (const step of path.split('/')) real &&= fs?.realPath(resolvePath(real, step));
  return real;
}

function locate(name: Word, surroundings: Surroundings): Word | undefined {
  if (!surroundings.isOutputRead || !isKnown(name) || name !== baseName(name)) return undefined;
  const { fs, filesMayHaveChanged } = surroundings;
  const searchPath = surroundings.env('PATH');
  const somewhere = concat(unknownWord('substitution'), '/', name);
  if (!fs || !isKnown(searchPath)) return somewhere;
  for (const directory of searchPath.split(':')) {
    if (!directory.startsWith('/')) return somewhere;
    const found = fs.stat(resolvePath(directory, name));
    if (found?.kind === 'file' && found.executable) return `${directory}/${name}`;
    // A directory that the command put on the path may be one that it has just filled.
    if (filesMayHaveChanged && surroundings.exported('PATH') !== undefined && !fs.stat(directory)) return somewhere;
  }
  return undefined;
}
