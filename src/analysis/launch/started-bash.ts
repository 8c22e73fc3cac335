import type { Shell } from '../shell.ts';
import { mayBeOn } from '../state/options.ts';
import { afterwards, either, type Outcome } from '../state/outcome.ts';
import { scalar, VARIABLE } from '../state/variable.ts';
import type { BashStart } from '../types.ts';
import { walkCode, walkFile, walkSource } from '../walk/code.ts';
import { readShellArguments } from './shell-arguments.ts';
import { applyShellArguments, codeSourceOf } from './shells.ts';
import { startShell } from './startup.ts';

/** Walks the source as the command's own text, in a Bash whose arguments somebody else chose. */
export function walkStartedBash(shell: Shell, source: string, start: BashStart): Outcome {
  const { session, birth, span } = shell;
  shell.span = { start: 0, end: 0 };
  shell.state = afterwards(shell.explore(() => walkStartUp(shell, start)));
  shell.span = span;
  session.startUp = { length: session.recorder.invocations.length, hasHoles: birth.process.takeFileHoles() };
  // Start-up code that could not be read may have defined functions, and any command may be a call of one.
  if (start.isTyped || mayBeOn(shell, 'unsettled')) birth.process.noteFileHole();
  const outcome = walkSource(shell, source);
  if (!start.wrapper) return outcome;
  shell.state = afterwards(outcome);
  const { after, origin } = start.wrapper;
  return shell.at({ origin }, () => walkCode(shell, after));
}

function walkStartUp(shell: Shell, { argv, seemsRemote, isTyped, wrapper }: BashStart): Outcome {
  const call = readShellArguments('bash', argv);
  const code = codeSourceOf(call);
  const [ownName = 'bash'] = argv;
  if (isTyped) call.options.push({ name: '-i' });
  applyShellArguments(shell, call, ownName);
  startShell(shell, call, ownName, seemsRemote);
  if (code.in === 'file') shell.set(VARIABLE, 'BASH_SOURCE', scalar(code.path));
  if (!wrapper) return either(shell.state);
  const { before, origin } = wrapper;
  return origin === undefined ? walkCode(shell, before) : shell.conditionally(() => walkFile(shell, origin, before));
}
