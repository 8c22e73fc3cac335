import { isKnown, type Word } from '../../programs/word.ts';
import { LimitReached } from '../limits.ts';
import { parseCode, reportSyntax, within } from '../parse.ts';
import type { Shell } from '../shell.ts';
import { unsettle } from '../state/options.ts';
import { afterwards, either, type Outcome, success } from '../state/outcome.ts';
import { join } from '../state/state.ts';
import { emit } from '../state/streams.ts';
import { anyOf } from '../state/word-summary.ts';
import { hasOnlyInertGaps, withPlaceholders } from '../words/placeholders.ts';
import { walkStatement } from './commands.ts';

/** Walks a string as code in this shell. What is known of partly known code is walked, and the rest is a hole. */
export function walkCode(shell: Shell, code: Word, what = 'code'): Outcome {
  if (!hasOnlyInertGaps(code)) {
    shell.report('dynamic-code', `${what} is not known`);
    unsettle(shell);
    emit(shell, anyOf([code]));
    if (!isKnown(code) && code.pieces.every((piece) => typeof piece !== 'string' || piece.trim() === ''))
      return either(shell.state);
  }
  const source = withPlaceholders(shell, code);
  const outcome = within(shell, source, () => walkSource(shell, source));
  return hasOnlyInertGaps(code) ? outcome : either(afterwards(outcome));
}

/** Walks a file's text. Running out of steps there is a hole in that file, and the walk goes on after it. */
export function walkFile(shell: Shell, path: string, text: Word): Outcome {
  const { session, state, descriptors, frames, loops, isInTrap } = shell;
  return shell.at({ origin: path }, () => {
    if (session.openScripts.includes(path)) {
      shell.report('limit', `${path} runs itself`);
      return either(state);
    }
    session.openScripts.push(path);
    try {
      return session.budget.forFile(isKnown(text) ? text : '', () => walkCode(shell, text, `the text of ${path}`));
    } catch (error) {
      if (!(error instanceof LimitReached)) throw error;
      Object.assign(shell, { state, descriptors, frames, loops, isInTrap });
      shell.report('limit', `${path} was not followed to its end: ${error.message}`);
      unsettle(shell);
      return either(shell.state);
    } finally {
      session.openScripts.pop();
    }
  });
}

/** Walks the text that the site refers to, line by line as Bash reads it. */
export function walkSource(shell: Shell, source: string): Outcome {
  const script = parseCode(shell, source);
  reportSyntax(shell, script, source);
  const outerLine = shell.lineState;
  let outcome = success(shell.state);
  const earlier = shell.abandoned.length;
  let previousEnd: number | undefined;
  for (const statement of script.commands) {
    shell.state = afterwards(outcome);
    const startsLine = previousEnd === undefined || source.slice(previousEnd - 1, statement.pos).includes('\n');
    if (startsLine) shell.state = shell.abandoned.splice(earlier).reduce(join, shell.state);
    if (startsLine && shell.aliasChain.length === 0) shell.lineState = shell.state;
    outcome = walkStatement(shell, statement);
    previousEnd = statement.end;
  }
  shell.lineState = outerLine;
  const isCutShort = script.errors?.length || shell.abandoned.length > earlier;
  return isCutShort ? either(shell.abandoned.splice(earlier).reduce(join, afterwards(outcome))) : outcome;
}
