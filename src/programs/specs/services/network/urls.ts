import type { Conduct } from '../../../conduct.ts';
import { baseNameOfWord } from '../../../paths.ts';
import { isKnown, type Word } from '../../../word.ts';
import { afterPrefix } from '../../shared/words.ts';

/** The name under which a download is saved by default; empty when the URL has no path. */
export function downloadName(url: Word): Word {
  if (!isKnown(url)) return baseNameOfWord(url);
  const path = url.replace(/[?#].*/s, '').replace(/^(\w+:\/\/)?[^/]*/, '');
  return path.slice(path.lastIndexOf('/') + 1);
}

/** The path that a `file:` URL names. */
export function fileOfUrl(url: Word): Word | undefined {
  return afterPrefix(url, /^file:(\/\/(localhost|127\.0\.0\.1)?)?/i);
}

/** Records a read of the file named after `marker`, as in `@body.json`. A dash is the standard input. */
export function readAfter(marker: RegExp, word: Word, conduct: Conduct): void {
  const path = afterPrefix(word, marker);
  if (path && path !== '-') conduct.uses('read', path);
}
