import type { CommandExpansionPart, ParsedScript, ProcessSubstitutionPart } from 'unbash';
import { concat, isKnown, type Word } from '../../programs/word.ts';
import { within } from '../parse.ts';
import type { Shell } from '../shell.ts';
import { afterwards, either, type Outcome } from '../state/outcome.ts';
import {
  type Channel,
  closePipe,
  contentsIn,
  descriptorFor,
  openPipe,
  redirect,
  textIn,
  withoutFinalNewlines,
} from '../state/streams.ts';
import { walkStatements } from '../walk/commands.ts';
import { inSubshell } from '../walk/subshells.ts';

export function substituteCommand(shell: Shell, part: Pick<CommandExpansionPart, 'script' | 'text'>): Word {
  // Bash 5.2 can lose a backslash in an array that is assigned here, and then fails to parse its own text.
  if (part.text.includes('=(') && part.text.includes('\\')) shell.mayAbandonLine();
  const pipe = openPipe(shell, `|${shell.session.keyFor(part)}`);
  const walk = (inner: Shell): Outcome => {
    redirect(inner, 1, pipe);
    inner.isSubstitution = true;
    return walkNested(inner, part.script);
  };
  if (part.text.startsWith('${')) {
    // Bash 5.3 runs `${ list; }` in the current shell.
    const { descriptors, isSubstitution, expanded, span, text } = shell;
    shell.state = afterwards(walk(shell));
    Object.assign(shell, { descriptors, isSubstitution, expanded, span, text });
  } else {
    inSubshell(shell, walk);
  }
  const output = withoutFinalNewlines(textIn(shell, pipe));
  closePipe(shell, pipe);
  shell.substituted = true;
  return isKnown(output) || output.why !== 'program' ? output : { ...output, why: 'substitution' };
}

/** The `/dev/fd/N` of `<(…)` or `>(…)`. */
export function substituteProcess(shell: Shell, part: ProcessSubstitutionPart): Word {
  const key = `|${shell.session.keyFor(part)}`;
  const reads = part.operator === '<';
  const pipe: Channel = openPipe(shell, key, '', reads ? 'file' : 'fifo');
  inSubshell(shell, (inner) => {
    redirect(inner, reads ? 1 : 0, pipe);
    inner.concurrency++;
    return walkNested(inner, part.script);
  });
  const from = reads ? contentsIn(shell, pipe).flatMap(({ writers }) => [...writers]) : [];
  return concat('/dev/fd/', { ...descriptorFor(shell, pipe), from });
}

function walkNested(shell: Shell, script: ParsedScript | undefined): Outcome {
  if (!script) {
    shell.report('limit', 'a substitution is nested too deeply to parse');
    return either(shell.state);
  }
  const [error] = shell.site.origin === undefined ? [] : (script.errors ?? []);
  if (error) shell.report('parse-error', error.message);
  shell.lineState = shell.state;
  const walk = (): Outcome => walkStatements(shell, script.commands);
  return script.source === undefined ? walk() : within(shell, script.source, walk);
}
