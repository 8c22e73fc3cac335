import type { Conduct } from '../../../conduct.ts';
import { baseNameOfWord } from '../../../paths.ts';
import { concat, dropLeading, isKnown, leadingText, type Word } from '../../../word.ts';

/** The name under which a download is saved by default; empty when the URL has no path. */
export function downloadName(url: Word): Word {
  if (!isKnown(url)) return baseNameOfWord(url);
  const path = url.replace(/[?#].*/s, '').replace(/^(\w+:\/\/)?[^/]*/, '');
  return path.slice(path.lastIndexOf('/') + 1);
}

/** The path that a `file:` URL names. */
export function fileOfUrl(url: Word): Word | undefined {
  const scheme = /^file:(\/\/(localhost|127\.0\.0\.1)?)?/i.exec(leadingText(url));
  return scheme ? dropLeading(url, scheme[0].length) : undefined;
}

export function inDirectory(directory: Word | undefined, name: Word): Word {
  return directory === undefined ? name : concat(directory, '/', name);
}

/** Records a read of the file named after `marker`, as in `@body.json`. A dash is the standard input. */
export function readAfter(marker: RegExp, word: Word, conduct: Conduct): void {
  const found = marker.exec(leadingText(word));
  const path = found && dropLeading(word, found[0].length);
  if (path && path !== '-') conduct.uses('read', path);
}
