import type { CodeSource } from '../../programs/conduct.ts';
import { sourcesOf } from '../../programs/word.ts';
import type { Draft } from '../recorder.ts';
import type { Shell } from '../shell.ts';
import { absolutePath } from '../state/directory.ts';
import { type Content, contentsSeenAt, throughLinks } from '../state/files.ts';
import { type Channel, channelNamed, contentsIn } from '../state/streams.ts';
import type { FileTouch, Flow } from '../types.ts';

export function addInputFlows(shell: Shell, draft: Draft, channel: Channel, into: Flow['into']): void {
  const { opener, isSocket } = channel;
  // Code from a socket that the command opened itself has no other source to name.
  if (opener !== undefined && (opener !== draft.id || (isSocket && into === 'code')))
    shell.session.recorder.addFlows(draft, into, [opener]);
  addContentFlows(shell, draft, contentsIn(shell, channel), into);
}

export function addFileFlows(
  shell: Shell,
  draft: Draft,
  file: Pick<FileTouch, 'resolved' | 'recursive'>,
  into: Flow['into'],
): void {
  const named = channelNamed(shell, file.resolved);
  if (named?.channel) addInputFlows(shell, draft, named.channel, into);
  else if (!named) addContentFlows(shell, draft, contentsSeenAt(shell, file.resolved, file.recursive ?? false), into);
}

export function addCodeFlows(shell: Shell, draft: Draft, source: CodeSource): void {
  const input = shell.descriptors.get(0);
  if (source.in === 'word') {
    shell.session.recorder.addFlows(draft, 'code', sourcesOf(source.word));
  } else if (source.in === 'file') {
    addFileFlows(
      shell,
      draft,
      { resolved: throughLinks(shell, absolutePath(shell, source.path, draft.cwd), true) },
      'code',
    );
  } else if (input) {
    addInputFlows(shell, draft, input, 'code');
  }
}

function addContentFlows(
  { session: { recorder } }: Shell,
  draft: Draft,
  contents: readonly Content[],
  into: Flow['into'],
): void {
  for (const { kind, writers, text } of contents) {
    if (kind === 'fifo') recorder.addFlowsAtEnd(draft, into, writers);
    else
      recorder.addFlows(
        draft,
        into,
        [...writers, ...sourcesOf(text)].filter((id) => id !== draft.id),
      );
  }
}
