import type { Shell } from '../shell.ts';
import { afterwards, type Outcome } from '../state/outcome.ts';
import { scalar, VARIABLE } from '../state/variable.ts';
import type { BashStart } from '../types.ts';
import { walkCode, walkSource } from '../walk/code.ts';
import { readShellArguments } from './shell-arguments.ts';
import { applyShellArguments, codeSourceOf } from './shells.ts';
import { startShell } from './startup.ts';

/** Walks the source as the command's own text, in a Bash whose arguments somebody else chose. */
export function walkStartedBash(shell: Shell, source: string, start: BashStart): Outcome {
  const { argv, seemsRemote, isTyped, wrapper } = start;
  const call = readShellArguments('bash', argv);
  const code = codeSourceOf(call);
  const [ownName = 'bash'] = argv;
  if (isTyped) {
    call.options.push({ name: '-i' });
    shell.birth.process.noteFileHole();
  }
  applyShellArguments(shell, call, ownName);
  startShell(shell, call, ownName, seemsRemote);
  if (code.in === 'file') shell.set(VARIABLE, 'BASH_SOURCE', scalar(code.path));
  if (!wrapper) return walkSource(shell, source);
  shell.state = afterwards(walkCode(shell, wrapper.before));
  shell.state = afterwards(walkSource(shell, source));
  return walkCode(shell, wrapper.after);
}
