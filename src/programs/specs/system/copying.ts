import type { Call } from '../../call.ts';
import type { Conduct } from '../../conduct.ts';
import { baseNameOfWord, directoryName, resolveWord } from '../../paths.ts';
import type { ProgramSpec, Surroundings } from '../../spec.ts';
import { concat, isGlob, isKnown, type Piece, trailingText, type Word } from '../../word.ts';
import { inDirectory, isDirectory } from '../shared/places.ts';

const PLACING = '-b, --backup[=], -S --suffix=, -t --target-directory=, -T --no-target-directory, -v --verbose';

/** Programs that put files under new names. */
export const COPYING_SPECS: readonly ProgramSpec[] = [
  {
    name: 'cp',
    options: `${PLACING}, -a --archive, --attributes-only, --copy-contents, -d, -f --force, -i --interactive, -H, -l --link,
      -L --dereference, -n --no-clobber, -P --no-dereference, -p, --preserve[=], --no-preserve=, --parents,
      -R -r --recursive, --reflink[=], --remove-destination, --sparse=, --strip-trailing-slashes, -s --symbolic-link,
      -u --update, -x --one-file-system, -Z, --context[=]`,
    refine(call, conduct, surroundings): void {
      const recursive = call.has('--recursive', '--archive');
      for (const [source, target] of placements(call, surroundings)) {
        conduct.uses('read', source, { recursive });
        const origin = call.has('--symbolic-link', '--link') ? { linkTo: source } : { copyOf: source };
        // A copied tree is merged into what is there, and leaves the rest alone.
        conduct.uses('write', target, { ...origin, recursive, selective: recursive });
      }
    },
  },
  {
    name: 'mv',
    options: `${PLACING}, -f --force, -i --interactive, -n --no-clobber, --strip-trailing-slashes, -u --update, -Z --context`,
    refine(call, conduct, surroundings): void {
      for (const [source, target] of placements(call, surroundings)) {
        conduct.uses('write', target, { copyOf: source });
        conduct.uses('delete', source, { recursive: true, moved: target !== '/dev/null' });
      }
    },
  },
  {
    name: 'ln',
    options: `${PLACING}, -d -F --directory, -f --force, -i --interactive, -L --logical, -n --no-dereference, -P --physical,
      -r --relative, -s --symbolic`,
    refine: makeLinks,
  },
  { name: 'link', refine: makeLinks },
  {
    name: 'install',
    options: `${PLACING}, -c, -C --compare, -d --directory, -D, -g --group=, -m --mode=, -o --owner=,
      -p --preserve-timestamps, -s --strip, --strip-program=program, --preserve-context, -Z, --context[=]`,
    when: { '--directory': { operands: 'mkdir...' }, '--strip': { helpers: ['strip'] } },
    refine(call, conduct, surroundings): void {
      for (const [source, target] of call.has('--directory') ? [] : placements(call, surroundings)) {
        conduct.uses('read', source);
        conduct.uses('write', target, { copyOf: source });
        if (call.has('--mode', '--owner', '--group')) conduct.uses('permissions', target);
      }
    },
  },
  {
    // Perl's takes code and util-linux's takes two strings; both go by this name.
    name: 'rename|prename|file-rename',
    options: '-v --verbose, -n --no-act, -f --force, -e=',
    operands: 'text edit...',
    scope: 'open',
    when: { '-e': { operands: 'edit...' } },
  },
];

/** `linkTo` is relative to the working directory, as every other path is. */
function makeLinks(call: Call, conduct: Conduct, surroundings: Surroundings): void {
  for (const [source, link] of placements(call, surroundings)) {
    const besideLink = call.has('--symbolic') && !call.has('--relative') && isKnown(link);
    conduct.uses('write', link, { linkTo: besideLink ? resolveWord(directoryName(link), source) : source });
  }
}

/** Each source, with the path that it gets. */
function placements(call: Call, surroundings: Surroundings): [source: Word, target: Word][] {
  const { operands } = call;
  const directory =
    call.value('--target-directory') ?? (call.program === 'ln' && operands.length === 1 ? '.' : undefined);
  const destination = directory ?? operands.at(-1);
  if (destination === undefined) return [];
  // A lone word that splits holds the sources too.
  const sources = directory !== undefined || operands.length === 1 ? operands : operands.slice(0, -1);
  if (directory === undefined && operands.length === 1) return isKnown(destination) ? [] : [[destination, destination]];
  const intoDirectory =
    directory !== undefined ||
    (!call.has('--no-target-directory') &&
      (sources.length > 1 ||
        /(^|\/)\.{0,2}$/.test(isKnown(destination) ? destination : `x${trailingText(destination)}`) ||
        (!(call.program === 'ln' && call.has('--no-dereference')) && isDirectory(destination, surroundings))));
  return sources.map((source) => [
    source,
    intoDirectory ? inDirectory(destination, call.has('--parents') ? source : lastComponent(source)) : destination,
  ]);
}

/** Keeps a pattern a pattern: `*.o` for `build/*.o`. */
function lastComponent(path: Word): Word {
  if (isKnown(path) || !isGlob(path)) return baseNameOfWord(path);
  const cut = path.pieces.findLastIndex((piece) => typeof piece === 'string' && piece.includes('/'));
  if (cut < 0) return path;
  if (cut === path.pieces.length - 1) return baseNameOfWord(path);
  const start = (path.pieces[cut] as string).replace(/^.*\//s, '');
  const rest: Piece[] = path.pieces.slice(cut + 1);
  return concat(start, { ...path, pieces: rest });
}
