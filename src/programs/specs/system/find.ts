import type { Call } from '../../call.ts';
import type { Conduct } from '../../conduct.ts';
import { matchesGlob } from '../../glob.ts';
import { baseName, isWithin, normalizePath } from '../../paths.ts';
import type { FileAccess, ProgramSpec, Surroundings } from '../../spec.ts';
import {
  concat,
  isKnown,
  leadingText,
  replaceMarker,
  sourcesOf,
  type UnknownWord,
  unknownWord,
  type Word,
} from '../../word.ts';
import { isDirectory } from '../shared/places.ts';
import { type Primary, readFindExpression, runsCommand, type Selection } from './find-expression.ts';
import { listOfPaths } from './found-paths.ts';

export const FIND_SPEC: ProgramSpec = { name: 'find|gfind|bfs', syntax: { noOptions: true }, refine: readFind };

/** Run on each file, these do to the tree what their recursive forms would. */
const ACCESS_OF_PROGRAM: ReadonlyMap<string, FileAccess> = new Map([
  ['rm', 'delete'],
  ['unlink', 'delete'],
  ['shred', 'delete'],
  ['truncate', 'delete'],
  ['chmod', 'permissions'],
  ['chown', 'permissions'],
  ['chgrp', 'permissions'],
]);

const SYSTEM_DIRECTORY = /^\/(usr(\/local)?\/?)?(s?bin)?$/;
const PRINTS = /^-(print[0f]?|ls)$/;
const WRITES = /^-f(print[0f]?|ls)$/;

function readFind(call: Call, conduct: Conduct, surroundings: Surroundings): void {
  const { paths, rest } = takeStartPaths(call.operands);
  const { primaries, selection, uncertain } = readFindExpression(rest);
  const pathsFile = primaries.find(({ name }) => name === '-files0-from')?.values[0];
  const starts = pathsFile !== undefined ? [unknownWord('input')] : paths.length > 0 ? paths : ['.'];
  const belowStart = primaries.some(
    ({ name, values }) => name === '-mindepth' && /^[1-9]/.test(leadingText(values[0] ?? '')),
  );

  call.operands = paths;
  call.uncertain =
    uncertain ||
    paths.some(
      (path) =>
        !isKnown(path) && path.why !== 'glob' && path.why !== 'temp' && (path.splits || leadingText(path) === ''),
    );
  conduct.harmless = true;
  if (pathsFile !== undefined && pathsFile !== '-') conduct.uses('read', pathsFile);
  for (const start of starts) conduct.uses('list', start, { recursive: true });
  for (const primary of primaries) {
    const { name, values, unlisted } = primary;
    call.options.push({ name, value: runsCommand(primary) ? undefined : values[0], unlisted });
    if (runsCommand(primary)) {
      // A program has to be held to one directory, so each start gets a run of its own.
      const groups = values[0] === '{}' ? starts.map((start) => [start]) : [starts];
      for (const group of groups) {
        const found = foundPath(group, primary.selection, belowStart, surroundings);
        runOnFound(primary, found, projectDirectoryOf(group, surroundings), conduct);
      }
    }
    if (WRITES.test(name) && values[0] !== undefined) conduct.uses('write', values[0]);
    const access = name === '-delete' ? 'delete' : accessThrough(primary);
    if (access)
      for (const start of starts)
        conduct.uses(access, start, { recursive: true, selective: primary.selection.selective });
    if (access || WRITES.test(name)) conduct.harmless = false;
  }

  const actions = primaries.filter(
    (primary) => runsCommand(primary) || PRINTS.test(primary.name) || WRITES.test(primary.name),
  );
  const [only = { name: '-print', selection }] = actions;
  if (!uncertain && actions.length <= 1 && /^-print0?$/.test(only.name)) {
    conduct.prints = listOfPaths(
      foundPath(starts, only.selection, belowStart, surroundings),
      only.name === '-print' ? '\n' : '\0',
    );
  }
}

function takeStartPaths(words: readonly Word[]): { paths: Word[]; rest: readonly Word[] } {
  let first = 0;
  // bfs also takes its search strategy and other settings ahead of the paths.
  const at = (index: number): string => leadingText(words[index] ?? '');
  while (/^-([HLPDS-]|O\d*|regextype)$/.test(at(first))) first += /^-[DSr]/.test(at(first)) ? 2 : 1;
  let end = first;
  while (end < words.length && !/^(-.|[(!]$)/.test(leadingText(words[end] ?? ''))) end++;
  return { paths: words.slice(first, end), rest: words.slice(end) };
}

function accessThrough(primary: Primary): FileAccess | undefined {
  if (!runsCommand(primary) || !primary.values.includes('{}')) return undefined;
  return ACCESS_OF_PROGRAM.get(baseName(leadingText(primary.values[0] ?? '')));
}

/** The one start path, if it lies in the working directory. What is found there is the project's own. */
function projectDirectoryOf([start, ...more]: readonly Word[], { cwd }: Surroundings): string | undefined {
  if (!isKnown(start) || more.length > 0 || !isKnown(cwd) || SYSTEM_DIRECTORY.test(cwd)) return undefined;
  const isInside = start.startsWith('/') ? isWithin(normalizePath(start), cwd) : !start.split('/').includes('..');
  return isInside ? start : undefined;
}

function runOnFound(
  { name, values, batched }: Primary,
  found: UnknownWord,
  start: string | undefined,
  conduct: Conduct,
): void {
  const movesThere = name.endsWith('dir');
  const given = movesThere ? (concat('./', unknownWord('input')) as UnknownWord) : found;
  const foundBelow = movesThere ? '.' : start;
  const path =
    start === undefined
      ? given
      : {
          ...given,
          pieces: given.pieces.map((piece) => (typeof piece === 'string' ? piece : { ...piece, foundBelow })),
        };
  conduct.runsCommand(
    values.map((word) => (batched && word === '{}' ? { ...path, splits: true } : replaceMarker(word, '{}', path))),
    { cwd: movesThere ? unknownWord('input') : undefined },
  );
}

/** A path that starts with the start path, and ends as the name's pattern does. */
function foundPath(
  starts: readonly Word[],
  selection: Selection,
  belowStart: boolean,
  surroundings: Surroundings,
): UnknownWord {
  const [start = '.'] = starts;
  const { name, filesOnly } = selection;
  const ending = name === undefined ? '' : (/[^*?[\]\\]*$/.exec(name.slice(-255))?.[0] ?? '');
  const rest = unknownWord('input', starts.flatMap(sourcesOf), name ? { fits: 'text', sought: name } : undefined);
  // The start path is found too, and as written: `src/` has the name `src`.
  const mayBeStart = (path: Word): boolean =>
    !belowStart &&
    !(filesOnly && (path === '.' || isDirectory(path, surroundings))) &&
    (name === undefined || !isKnown(path) || matchesGlob(name, baseName(path)));
  const below = !starts.some(mayBeStart);
  const suffix = below ? ending : '';
  if (starts.length > 1) return concat(rest, suffix) as UnknownWord;
  const lead = isKnown(start) || !start.splits ? start : leadingText(start);
  const slash = below && isKnown(start) && !start.endsWith('/') ? '/' : '';
  return concat(lead, slash, rest, suffix) as UnknownWord;
}
