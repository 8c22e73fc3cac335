import { isKnown, unknownWord, type Word } from '../../programs/word.ts';
import { LIMITS } from '../limits.ts';
import type { Draft } from '../recorder.ts';
import type { Shell } from '../shell.ts';
import { absolutePath, diskPath } from '../state/directory.ts';
import {
  appendContent,
  type Content,
  contentAt,
  disturbFiles,
  fileKey,
  replacedContentAt,
  setContent,
  throughLinks,
} from '../state/files.ts';
import { channelNamed } from '../state/streams.ts';
import type { FileTouch } from '../types.ts';

const UNKNOWN_TEXT = unknownWord('program');

/** Notes in the state what a program does to files, so that later commands find it there. */
export function applyFileChanges(shell: Shell, draft: Draft, files: readonly FileTouch[]): void {
  // A move reads its source before it deletes it.
  const changes = files.filter(
    ({ access, redirect }) => !redirect && access !== 'read' && access !== 'list' && access !== 'permissions',
  );
  for (const file of [
    ...changes.filter(({ access }) => access !== 'delete'),
    ...changes.filter(({ access }) => access === 'delete'),
  ]) {
    const { access, resolved, recursive } = file;
    const named = channelNamed(shell, resolved);
    if (named) {
      if (named.channel?.key !== undefined)
        appendContent(shell, named.channel.key, file.text ?? UNKNOWN_TEXT, draft.id);
      continue;
    }
    if (access !== 'mkdir' && (recursive || (!isKnown(resolved) && resolved.why !== 'temp')))
      disturbFiles(shell, draft.id);
    const old = access === 'delete' ? undefined : (access === 'write' ? replacedContentAt : contentAt)(shell, resolved);
    if (old?.kind === 'fifo') appendContent(shell, fileKey(shell, resolved), UNKNOWN_TEXT, draft.id);
    else if (!(file.selective && access !== 'write') && !(access === 'mkdir' && old && old.kind !== 'deleted'))
      setContent(shell, resolved, contentAfter(shell, draft, file, old));
  }
}

function contentAfter(shell: Shell, draft: Draft, file: FileTouch, old: Content | undefined): Content {
  const { access, resolved, copyOf, linkTo, fifo, text = UNKNOWN_TEXT } = file;
  if (access === 'delete' || access === 'mkdir')
    return { kind: access === 'mkdir' ? 'directory' : 'deleted', text: '', writers: new Set() };
  const isDirectory = kindOf(shell, resolved, old) === 'directory';
  const writers = ((isDirectory && old?.writers) || new Set<number>()).add(draft.id);
  if (isDirectory || (file.recursive && copyOf === undefined))
    return { kind: 'directory', text: UNKNOWN_TEXT, writers };
  if (access === 'edit') {
    // The editor has flows from the earlier writers, so when they grow many it can stand for them all.
    if (old && old.writers.size > LIMITS.sources) old.writers.clear();
    return { kind: 'file', text: UNKNOWN_TEXT, writers: old?.writers.add(draft.id) ?? writers };
  }
  if (linkTo !== undefined) return { kind: 'file', text, writers, linkTo: absolutePath(shell, linkTo, draft.cwd) };
  if (copyOf === undefined) return { kind: fifo ? 'fifo' : 'file', text, writers };
  const source = throughLinks(shell, absolutePath(shell, copyOf, draft.cwd), true);
  const original = contentAt(shell, source);
  const kind = kindOf(shell, source, original) === 'directory' ? 'directory' : 'file';
  return {
    kind,
    text: original?.kind === 'file' ? original.text : text,
    writers,
    copyOf: original ? original.copyOf : source,
  };
}

function kindOf(shell: Shell, path: Word, content: Content | undefined): string | undefined {
  const known = diskPath(path);
  return content?.kind ?? (path === '.' ? 'directory' : known && shell.fs?.stat(known)?.kind);
}
