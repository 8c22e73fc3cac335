import { fitsWord } from '../../programs/match.ts';
import { directoryName } from '../../programs/paths.ts';
import { concat, isKnown, leadingText, showWord, unknownWord, type Word } from '../../programs/word.ts';
import type { Shell } from '../shell.ts';
import { absolutePath, diskPath } from '../state/directory.ts';
import { contentAt, filesMayHaveChanged, readText } from '../state/files.ts';
import { unsettle } from '../state/options.ts';
import { afterwards, either, failure, mapOutcome, type Outcome } from '../state/outcome.ts';
import { alternativesOf, join, withAlternatives } from '../state/state.ts';
import { channelNamed, textIn } from '../state/streams.ts';
import { VARIABLE } from '../state/variable.ts';
import { walkCode, walkFile } from '../walk/code.ts';
import { inFrame } from '../walk/frames.ts';
import { applyEvaluatedIdiom, applySourcedIdiom } from './idioms.ts';
import { searchPathOf } from './search-path.ts';
import { setFunctionsAside } from './snapshot.ts';

/** Runs a file in the current shell. */
export function sourceFile(shell: Shell, written: Word, args: readonly Word[] | undefined): Outcome {
  const path = findSourced(shell, written);
  const named = channelNamed(shell, path);
  if (named) {
    const code = named.channel ? textIn(shell, named.channel) : unknownWord('input');
    if (applyEvaluatedIdiom(shell, code)) return either(shell.state);
    return inFrame(shell, undefined, args, () => walkCode(shell, code, 'the code given to source'));
  }
  const matches = isKnown(path) || contentAt(shell, path) ? undefined : matchesOnDisk(shell, path);
  if (matches) {
    // Each pass of a loop over a directory sources one of them.
    for (const match of matches)
      shell.state = join(shell.state, afterwards(shell.conditionally(() => sourceFile(shell, match, args))));
    return either(shell.state);
  }
  const text = readText(shell, path);
  if (applySourcedIdiom(shell, path, isKnown(text))) return either(shell.state);
  if (isKnown(text)) return walkSourced(shell, written, showWord(path), text, args);

  const known = diskPath(path);
  const isAbsent =
    text === undefined && known !== undefined && shell.fs && !shell.fs.stat(known) && !filesMayHaveChanged(shell);
  if (isAbsent) return failure(shell.state);
  shell.report('unread-source', `${showWord(written)} cannot be read before the command runs`);
  unsettle(shell);
  return either(shell.state);
}

function walkSourced(
  shell: Shell,
  written: Word,
  path: string,
  text: string,
  args: readonly Word[] | undefined,
): Outcome {
  const outer = alternativesOf(shell.state, VARIABLE, 'BASH_SOURCE');
  const stack = outer[0]?.items ?? [];
  shell.set(VARIABLE, 'BASH_SOURCE', { items: [written, ...stack], flags: 'a' });
  const outcome = inFrame(shell, undefined, args, () => walkFile(shell, path, setFunctionsAside(shell, path, text)));
  return mapOutcome(outcome, (state) => withAlternatives(state, VARIABLE, 'BASH_SOURCE', outer));
}

/** A name without a slash is looked for on PATH, and then here. */
function findSourced(shell: Shell, written: Word): Word {
  if (isKnown(written) && !written.includes('/') && shell.fs) {
    for (const directory of searchPathOf(shell).directories) {
      const candidate = concat(directory, '/', written);
      const known = diskPath(candidate);
      if (contentAt(shell, candidate)?.kind === 'file' || (known && shell.fs.stat(known)?.kind === 'file'))
        return candidate;
    }
  }
  return absolutePath(shell, written);
}

/** The files that a pattern such as `/etc/profile.d/*.sh` names now. */
function matchesOnDisk(shell: Shell, path: Word): string[] | undefined {
  if (isKnown(path) || path.why !== 'glob' || (filesMayHaveChanged(shell) && !shell.session.options.filesAreCurrent))
    return undefined;
  if (path.pieces.slice(1).some((piece) => typeof piece === 'string' && piece.includes('/'))) return undefined;
  const directory = diskPath(directoryName(`${leadingText(path)}x`));
  if (directory === undefined || !shell.fs) return undefined;
  const names = [...(shell.fs.readDirectory(directory) ?? [])].sort();
  return names.map((name) => `${directory}/${name}`).filter((candidate) => fitsWord(path, candidate));
}
