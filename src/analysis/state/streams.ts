import {
  concat,
  type Gap,
  isKnown,
  mergeSources,
  type UnknownWord,
  unknownWord,
  type Word,
} from '../../programs/word.ts';
import type { Shell } from '../shell.ts';
import { appendContent, CONTENT, type Content } from './files.ts';
import { alternativesOf, summarize, unite, withAlternatives } from './state.ts';

/** What a descriptor leads to. A descriptor with no channel is the caller's own. */
export interface Channel {
  /** Where its content is kept; missing for `/dev/null` and sockets. */
  readonly key?: string;
  /** The file that it reads, absolute. */
  readonly path?: Word;
  readonly isSocket?: true;
  /** The invocation whose redirection opened it, once that is recorded. */
  opener?: number;
}

export function openPipe(shell: Shell, key: string, text: Word = '', kind: Content['kind'] = 'file'): Channel {
  shell.set(CONTENT, key, { kind, text, writers: new Set<number>() });
  return { key };
}

export function closePipe(shell: Shell, { key }: Channel): void {
  if (key !== undefined) shell.set(CONTENT, key, undefined);
}

export function redirect(shell: Shell, descriptor: number, channel: Channel | undefined): void {
  const descriptors = new Map(shell.descriptors);
  if (channel) descriptors.set(descriptor, channel);
  else descriptors.delete(descriptor);
  shell.descriptors = descriptors;
}

/** Writes to a descriptor. `writer` is left out for text that carries nothing from elsewhere. */
export function emit(shell: Shell, text: Word, writer?: number, descriptor = 1): void {
  const key = shell.descriptors.get(descriptor)?.key;
  if (key !== undefined) appendContent(shell, key, text, writer);
}

/** Everything that can be read from a channel. If not all is known, the word names its writers as sources. */
export function textIn(shell: Shell, channel: Channel): Word {
  const opener = channel.opener === undefined ? [] : [channel.opener];
  if (channel.key === undefined) return channel.isSocket ? unknownWord('input', opener) : '';
  const content = shell.get(CONTENT, channel.key);
  const text = content && content.kind !== 'fifo' ? content.text : unknownWord('input');
  if (isKnown(text) || isMadeUpPath(text)) return text;
  return { ...text, from: mergeSources(text.from, [...(content?.writers ?? []), ...opener]) };
}

/** Two unknown paths are told apart by their sources, so a path under a `mktemp` name keeps just those it has. */
function isMadeUpPath({ why, from, pieces }: UnknownWord): boolean {
  return (
    why === 'temp' && from.length > 0 && pieces.every((piece) => typeof piece === 'string' || piece.fits === 'name')
  );
}

export function contentsIn(shell: Shell, { key }: Channel): Content[] {
  return key === undefined ? [] : alternativesOf(shell.state, CONTENT, key).filter((content) => content !== undefined);
}

/** Leaves `rest` for the next reader. */
export function leaveUnread(shell: Shell, channel: Channel, rest: Word): void {
  const content = channel.key === undefined ? undefined : shell.get(CONTENT, channel.key);
  if (content && channel.key !== undefined) shell.set(CONTENT, channel.key, { ...content, text: rest });
}

/** A program that inherits a channel may have read any amount of it. */
export function mayConsume(shell: Shell, { key }: Channel): void {
  if (key === undefined) return;
  const before = alternativesOf(shell.state, CONTENT, key);
  if (before.every((content) => !content || content.text === '' || isBare(content.text))) return;
  shell.state = withAlternatives(shell.state, CONTENT, key, unite(CONTENT, before, summarize(CONTENT, before, 'none')));
}

function isBare(text: Word): boolean {
  return !isKnown(text) && text.pieces.length === 1;
}

/** The number of a descriptor that the shell picks itself. */
export function descriptorFor(shell: Shell, channel: Channel): UnknownWord {
  const number: Gap = { fits: 'number' };
  shell.session.pickedDescriptors.set(number, channel);
  return unknownWord('substitution', [], number);
}

/** The channel behind a word that ends in such a number. */
export function pickedChannel(shell: Shell, word: UnknownWord): Channel | undefined {
  const gap = word.pieces.at(-1);
  return typeof gap === 'object' ? shell.session.pickedDescriptors.get(gap) : undefined;
}

/** The channel that a path such as `/dev/stdin`, `/dev/fd/3` or that of a process substitution stands for. */
export function channelNamed(shell: Shell, path: Word): { readonly channel: Channel | undefined } | undefined {
  if (!isKnown(path)) {
    const channel = pickedChannel(shell, path);
    return channel && { channel };
  }
  if (!path.startsWith('/dev/') && !path.startsWith('/proc/self/fd/')) return undefined;
  if (path === '/dev/null') return { channel: {} };
  const standard = ['/dev/stdin', '/dev/stdout', '/dev/stderr'].indexOf(path);
  const descriptor = standard >= 0 ? standard : /^\/(?:dev|proc\/self)\/fd\/(\d+)$/.exec(path)?.[1];
  return descriptor === undefined ? undefined : { channel: shell.descriptors.get(Number(descriptor)) };
}

/** Output as `$(…)` gives it: without NULs or final newlines. */
export function withoutFinalNewlines(text: Word): Word {
  const trim = (piece: string): string => {
    let end = piece.length;
    while (piece[end - 1] === '\n') end--;
    return piece.slice(0, end);
  };
  if (isKnown(text)) return trim(text.replaceAll('\0', ''));
  const last = text.pieces.at(-1);
  const trimmed = typeof last === 'string' ? concat({ ...text, pieces: text.pieces.slice(0, -1) }, trim(last)) : text;
  if (isKnown(trimmed)) return trimmed;
  // If a final gap turns out empty, the newlines before it go too.
  const [before, gap] = trimmed.pieces.slice(-2);
  if (typeof before !== 'string' || !before.endsWith('\n') || typeof gap !== 'object' || gap.fits !== 'text')
    return trimmed;
  return withoutFinalNewlines({
    ...trimmed,
    pieces: [...trimmed.pieces.slice(0, -2), trim(before), gap].filter((piece) => piece !== ''),
  });
}
