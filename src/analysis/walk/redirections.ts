import type { Redirect, Redirected, Redirection } from 'unbash';
import type { Effect } from '../../programs/effects.ts';
import { concat, isKnown, leadingText, unknownWord, type Word } from '../../programs/word.ts';
import { recordRedirections } from '../launch/record.ts';
import type { Shell } from '../shell.ts';
import { absolutePath, diskPath } from '../state/directory.ts';
import {
  CONTENT,
  contentAt,
  contentsSeenAt,
  disturbFiles,
  fileKey,
  isStale,
  replacedContentAt,
  setContent,
  throughLinks,
} from '../state/files.ts';
import { isOn } from '../state/options.ts';
import { afterwards, either, mapOutcome, type Outcome } from '../state/outcome.ts';
import { join, type State } from '../state/state.ts';
import { type Channel, channelNamed, closePipe, descriptorFor, pickedChannel, redirect } from '../state/streams.ts';
import { anyOf } from '../state/word-summary.ts';
import { assign } from '../state/write-variable.ts';
import type { FileTouch } from '../types.ts';
import { expandHereDocument, expandText, expandWord } from '../words/expand.ts';
import { walkNode } from './commands.ts';

/** What a command's redirections opened. The first invocation recorded for the command takes it on. */
export class Opened {
  readonly files: FileTouch[] = [];
  readonly effects: Effect[] = [];
  readonly channels: Channel[] = [];
  /** Descriptors as they were before, to put back afterwards. `exec` empties it. */
  readonly replaced: Map<number, Channel | undefined> = new Map();
  /** Inputs that exist only for this command. */
  readonly temporary: Channel[] = [];
  /** The command may never run, because one of them may fail. */
  mayFail = false;
  /** The state in which it is skipped, when a file that it reads is not there yet. */
  skipped: State | undefined;
  isRecorded = false;
}

export function walkRedirected(shell: Shell, node: Redirected): Outcome {
  return shell.explore(() => withRedirections(shell, node.redirects, () => walkNode(shell, node.command)));
}

/** For a compound command, whose redirections are recorded on their own. */
export function withRedirections(shell: Shell, nodes: readonly Redirection[], walk: () => Outcome): Outcome {
  if (nodes[0]) shell.moveTo({ pos: nodes[0].pos, end: nodes.at(-1)?.end ?? 0 });
  shell.expanded = [];
  const opened = openRedirections(shell, nodes);
  recordRedirections(shell, opened);
  return closeRedirections(shell, opened, walk());
}

export function openRedirections(shell: Shell, nodes: readonly Redirection[]): Opened {
  const opened = new Opened();
  for (const node of nodes) {
    const { descriptor, operator } = node;
    const connect = (number: number, channel: Channel | undefined): void => {
      if (!opened.replaced.has(number)) opened.replaced.set(number, shell.descriptors.get(number));
      redirect(shell, number, channel);
    };
    const { channel, isBoth } = openOne(shell, node, opened);
    if (descriptor?.type === 'FileDescriptorVariable') {
      const isClosing = node.type === 'Redirect' && node.target?.text === '-';
      if (!isClosing) assign(shell, { name: descriptor.name }, descriptorFor(shell, channel ?? {}));
      opened.temporary.length = 0;
      continue;
    }
    connect(descriptor?.value ?? (operator.startsWith('<') ? 0 : 1), channel);
    if (isBoth) connect(2, channel);
  }
  return opened;
}

export function closeRedirections(shell: Shell, opened: Opened, outcome: Outcome): Outcome {
  for (const [number, channel] of opened.replaced) redirect(shell, number, channel);
  const end = opened.skipped ? join(afterwards(outcome), opened.skipped) : afterwards(outcome);
  const result = opened.mayFail && !end.dead ? either(end) : outcome;
  if (opened.temporary.length === 0) return result;
  return mapOutcome(result, (state) => {
    shell.state = state;
    for (const channel of opened.temporary) closePipe(shell, channel);
    return shell.state;
  });
}

function openOne(shell: Shell, node: Redirection, opened: Opened): { channel: Channel | undefined; isBoth?: boolean } {
  if (node.type !== 'Redirect') {
    const text =
      node.type === 'HereDoc'
        ? expandHereDocument(shell, node)
        : concat(node.target ? expandText(shell, node.target) : '', '\n');
    return { channel: openInput(shell, node, opened, text, new Set()) };
  }
  const target = expandTarget(shell, node);
  const duplicates = node.operator === '<&' || node.operator === '>&';
  if (duplicates && isKnown(target) && /^(\d+-?|-)$/.test(target)) {
    opened.mayFail ||= !/^[012]$/.test(target);
    return { channel: target === '-' ? {} : shell.descriptors.get(Number.parseInt(target, 10)) };
  }
  const picked = duplicates && !isKnown(target) ? pickedChannel(shell, target) : undefined;
  if (picked) return { channel: picked };
  const isBoth =
    node.operator.startsWith('&') ||
    (node.operator === '>&' && (node.descriptor?.type !== 'FileDescriptor' || node.descriptor.value === 1));
  return { channel: openPath(shell, node, target, opened), isBoth };
}

function expandTarget(shell: Shell, { target }: Redirect): Word {
  if (!target) return '';
  const fields = shell.isDash ? [expandText(shell, target)] : expandWord(shell, target);
  const [only = '', other] = fields;
  if (other !== undefined) return anyOf(fields);
  return isKnown(only) ? only : { ...only, splits: false };
}

function openPath(shell: Shell, node: Redirect, path: Word, opened: Opened): Channel | undefined {
  const { operator } = node;
  const reads = operator.startsWith('<');
  if (/^\/dev\/(tcp|udp)\//.test(leadingText(path)) && !shell.isDash) {
    opened.effects.push('network');
    opened.mayFail = true;
    return track(opened, { isSocket: true });
  }
  const resolved = throughLinks(shell, absolutePath(shell, path), true);
  const named = channelNamed(shell, resolved);
  if (named) return named.channel;
  opened.mayFail = true;
  if (path === '') return {};
  if (reads) opened.files.push({ access: 'read', path, resolved, redirect: true });
  const appends = operator.endsWith('>>') || operator === '<>';
  if (!reads || appends) opened.files.push({ access: appends ? 'edit' : 'write', path, resolved, redirect: true });

  const isSure = operator !== '<>' && (reads || operator === '>|' || !isOn(shell, 'noclobber'));
  const content = (reads || appends || !isSure ? contentAt : replacedContentAt)(shell, resolved);
  if (content?.kind === 'fifo') return track(opened, { key: fileKey(shell, resolved) });
  if (reads && !appends) {
    const known = diskPath(resolved);
    if (content?.kind !== 'file' && known && shell.fs && !shell.fs.stat(known)) opened.skipped ??= shell.state;
    const text = content?.kind === 'file' && !isStale(shell, content) ? content.text : unknownWord('input');
    const writers = new Set(contentsSeenAt(shell, resolved, false).flatMap((seen) => [...seen.writers]));
    return openInput(shell, node, opened, text, writers, resolved);
  }
  if (!appends || !content || !isSure) {
    const isOnDisk = appends && (!isKnown(resolved) || !shell.fs || shell.fs.stat(resolved) !== undefined);
    const text = isSure && !isOnDisk ? '' : unknownWord('input');
    setContent(shell, resolved, { kind: 'file', text, writers: new Set(isSure ? [] : content?.writers) });
  }
  if (!isKnown(resolved) && resolved.why !== 'temp') disturbFiles(shell, -1);
  return track(opened, { key: fileKey(shell, resolved) });
}

/** Reading moves through a copy, which leaves the file's own content as it is. */
function openInput(
  shell: Shell,
  node: Redirection,
  opened: Opened,
  text: Word,
  writers: Set<number>,
  path?: Word,
): Channel {
  const channel = { key: `|${shell.session.keyFor(node)}`, path };
  shell.set(CONTENT, channel.key, { kind: 'file', text, writers });
  opened.temporary.push(channel);
  return path === undefined ? channel : track(opened, channel);
}

function track(opened: Opened, channel: Channel): Channel {
  opened.channels.push(channel);
  return channel;
}
