import { addToGroup } from '../../programs/groups.ts';
import { fitsWord } from '../../programs/match.ts';
import { directoriesFrom, directoryName, resolveWord } from '../../programs/paths.ts';
import {
  ANY_TEXT,
  concat,
  dropLeading,
  isGlob,
  isKnown,
  leadingText,
  showWord,
  type UnknownWord,
  unknownWord,
  type Word,
} from '../../programs/word.ts';
import { LIMITS } from '../limits.ts';
import type { Shell } from '../shell.ts';
import { diskPath } from './directory.ts';
import { alternativesOf, type Detail, plainSlot, type Slot, unite, withAlternatives } from './state.ts';
import { anyOf, coversWord, sameWord, summarizeWords } from './word-summary.ts';

/** What the command has put in a file or a pipe. */
export interface Content {
  readonly kind: 'file' | 'directory' | 'fifo' | 'deleted';
  readonly text: Word;
  /** Who wrote it. Appending adds to the set in place; only an overwrite starts a new one. */
  readonly writers: Set<number>;
  /** The absolute path that it is a link to, or a copy of. */
  readonly linkTo?: Word;
  readonly copyOf?: Word;
  /** The value of `DISTURBANCE` when it was written. */
  readonly epoch?: number;
}

export const CONTENT: Slot<Content> = {
  realm: 'world',
  same: (left, right) => isAlike(left, right) && sameWord(left.text, right.text),
  covers: (general, specific) => isAlike(general, specific) && coversWord(general.text, specific.text),
  summarize: summarizeContents,
};

/** The id of the last invocation that may have changed files without saying which; -1 for several. */
const DISTURBANCE: Slot<number> = { ...plainSlot<number>('world'), summarize: () => [-1] };

function isAlike(left: Content, right: Content): boolean {
  if (left.kind !== right.kind || !sameWord(left.linkTo, right.linkTo) || !sameWord(left.copyOf, right.copyOf))
    return false;
  if (left.writers !== right.writers) for (const id of right.writers) if (!left.writers.has(id)) return false;
  return true;
}

function summarizeContents(contents: readonly Content[], detail: Detail): readonly Content[] {
  if (detail === 'counters') return contents;
  const shared = contents.every(({ writers }) => writers === contents[0]?.writers) ? contents[0]?.writers : undefined;
  const writers = shared ?? new Set(contents.flatMap((content) => [...content.writers]));
  const texts = summarizeWords(
    contents.map(({ text }) => text),
    'none',
  );
  return [...new Set(contents.map(({ kind }) => kind))].flatMap((kind) =>
    texts.map((text) => ({ kind, text, writers })),
  );
}

/** Two unknown paths are one file if they have the same form and come from the same commands (one `mktemp`). */
export function fileKey(shell: Shell, path: Word): string {
  const key = isKnown(path) ? path : `${path.from.join()}#${showWord(path)}`;
  return shell.site.remote ? `remote:${key}` : key;
}

export function contentAt(shell: Shell, path: Word): Content | undefined {
  return shell.session.writtenFiles.size > 0 ? shell.get(CONTENT, fileKey(shell, path)) : undefined;
}

/** `contentAt` for a path that is about to be replaced. Where no old content would matter, none is chosen. */
export function replacedContentAt(shell: Shell, path: Word): Content | undefined {
  const contents = alternativesOf(shell.state, CONTENT, fileKey(shell, path));
  const mayBeDirectory = (old: Content | undefined): boolean =>
    old ? old.kind === 'directory' : isKnown(path) && shell.fs?.stat(path)?.kind === 'directory';
  const matters = contents.length > 1 && contents.some((old) => old?.kind === 'fifo' || mayBeDirectory(old));
  return matters ? contentAt(shell, path) : contents[0];
}

export function setContent(shell: Shell, path: Word, content: Content): void {
  const key = fileKey(shell, path);
  const { kind, text, writers, linkTo, copyOf } = content;
  shell.set(CONTENT, key, { kind, text, writers, linkTo, copyOf, epoch: currentEpoch(shell) });
  const { writtenFiles, writtenBelow } = shell.session;
  shell.session.makesLinks ||= linkTo !== undefined;
  if (writtenFiles.has(key)) return;
  writtenFiles.add(key);
  for (const directory of ancestorsOf(key)) addToGroup(writtenBelow, directory, key);
}

/** Nearest first, and no more than any real tree is deep. */
function ancestorsOf(key: string): string[] {
  return directoriesFrom(key, 33).slice(1);
}

/** Adds text to a file or pipe, on every path that leads here. */
export function appendContent(shell: Shell, key: string, text: Word, writer: number | undefined): void {
  // The writer's own inputs already say where its text came from. Only a made-up name keeps its maker.
  const added = writer === undefined || isKnown(text) || text.why === 'temp' ? text : { ...text, from: [] };
  const appended = alternativesOf(shell.state, CONTENT, key).map((old): Content => {
    const known = old?.kind === 'file' || old?.kind === 'fifo' ? old : undefined;
    const before = known?.text ?? (old?.kind === 'deleted' ? '' : unknownWord('input'));
    const writers = known?.writers ?? new Set();
    if (writer !== undefined) writers.add(writer);
    return { kind: known?.kind ?? 'file', text: appendText(before, added), writers, epoch: old?.epoch };
  });
  shell.state = withAlternatives(shell.state, CONTENT, key, unite(CONTENT, [], appended));
}

function appendText(before: Word, text: Word): Word {
  if (isKnown(before)) return before.length > LIMITS.valueLength ? anyOf([text]) : concat(before, text);
  if (endsInAnyText(before) && !isKnown(text) && text.pieces.length === 1 && text.from.length === 0) return before;
  // Past a few gaps nothing useful is known, and each further append would copy them all.
  if (before.pieces.length > 8) return concat(leadingText(before), unknownWord(before.why));
  return concat(before, text);
}

function endsInAnyText({ pieces }: UnknownWord): boolean {
  return pieces.at(-1) === ANY_TEXT;
}

/** The path with the links that the command itself made followed, in any of its components. */
export function throughLinks(shell: Shell, path: Word, followsLast: boolean): Word {
  let current = path;
  for (let hops = 0; hops < 8 && shell.session.makesLinks; hops++) {
    const lead = leadingText(current);
    const ends = [...lead.matchAll(/(?<=.)\//g)].map(({ index }) => index);
    if (followsLast && isKnown(current)) ends.push(lead.length);
    const linkOf = (end: number): Word | undefined =>
      alternativesOf(shell.state, CONTENT, fileKey(shell, lead.slice(0, end))).find((content) => content?.linkTo)
        ?.linkTo;
    const end = ends.find((candidate) => linkOf(candidate) !== undefined);
    if (end === undefined) break;
    current = resolveWord('.', concat(linkOf(end) ?? '', dropLeading(current, end)));
  }
  return current;
}

/** Every content that reading this path may see: its own, a whole directory around it, or files below it. */
export function contentsSeenAt(shell: Shell, path: Word, recursive: boolean): Content[] {
  if (shell.session.writtenFiles.size === 0) return [];
  const key = fileKey(shell, path);
  const at = (name: string): Content[] =>
    alternativesOf(shell.state, CONTENT, name).filter((content) => content !== undefined);
  const seen = at(key);
  const known = diskPath(path);
  // A file that is on disk already is taken to be its own, whatever is unpacked beside it.
  const isOwn = (): boolean =>
    known !== undefined && !shell.session.options.filesAreCurrent && shell.fs?.stat(known)?.kind === 'file';
  for (const parent of seen.length === 0 ? ancestorsOf(key) : []) {
    seen.push(...at(parent).filter(({ kind, copyOf }) => (kind === 'directory' || copyOf) && !isOwn()));
  }
  if (recursive || isGlob(path)) {
    const directory = isGlob(path) ? fileKey(shell, directoryName(`${leadingText(path)}x`)) : key;
    const below = shell.session.writtenBelow.get(directory) ?? [];
    shell.session.budget.spend(below.length >> 5);
    for (const other of below) if (recursive || fitsWord(path, other)) seen.push(...at(other));
  }
  return seen;
}

/** The text of a file by now: what the command wrote, or else what the disk holds. */
export function readText(shell: Shell, path: Word, hops = 0): Word | undefined {
  const real = throughLinks(shell, path, true);
  const content = contentAt(shell, real);
  const onDisk = (): string | undefined => {
    const known = diskPath(real);
    return known === undefined ? undefined : shell.fs?.readFile(known, LIMITS.scriptLength);
  };
  if (!content) return onDisk();
  if (shell.session.options.filesAreCurrent && !isKnown(content.text)) return onDisk() ?? content.text;
  if (content.kind === 'deleted' || content.kind === 'directory') return undefined;
  if (content.copyOf !== undefined && !isKnown(content.text) && hops < 8) {
    return readText(shell, content.copyOf, hops + 1) ?? content.text;
  }
  return content.text;
}

/** Some program may have changed the file since the command wrote it. */
export function isStale(shell: Shell, content: Content): boolean {
  return content.epoch !== currentEpoch(shell) || content.epoch === -1;
}

export function disturbFiles(shell: Shell, id: number): void {
  if (!shell.site.remote) shell.set(DISTURBANCE, '', id);
}

export function filesMayHaveChanged(shell: Shell): boolean {
  return currentEpoch(shell) !== undefined;
}

function currentEpoch(shell: Shell): number | undefined {
  const epochs = alternativesOf(shell.state, DISTURBANCE, '');
  return epochs.length === 1 ? epochs[0] : -1;
}
