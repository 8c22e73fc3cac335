import { baseName } from '../../programs/paths.ts';
import { shebangOf } from '../../programs/shebang.ts';
import type { Word } from '../../programs/word.ts';
import { Process } from '../process.ts';
import type { Draft } from '../recorder.ts';
import type { Shell } from '../shell.ts';
import type { SimpleCommand } from '../walk/dispatch.ts';
import type { Program } from './identity.ts';
import { interpretProgram, startRun } from './program.ts';
import { record } from './record.ts';

/** The start of the argv that runs this file, if it is a Bash or sh script. */
export function shellInterpreterOf({ head, path }: Program): readonly string[] | undefined {
  if (head === undefined || (typeof path === 'string' && path.includes('/node_modules/'))) return undefined;
  // Bash runs a text file with no `#!` line itself.
  if (!head.startsWith('#!')) return /^[^\n]*[\0\x7f]/.test(head) ? undefined : ['bash'];
  const { interpreter = '', argument } = shebangOf(head) ?? {};
  const shell = baseName(interpreter) === 'env' ? argument?.split(' ').find((word) => !/^-|=/.test(word)) : interpreter;
  if (!/^(ba|da|a)?sh$/.test(baseName(shell ?? ''))) return undefined;
  return argument === undefined ? [interpreter] : [interpreter, argument];
}

/** A script is recorded with its interpreter embedded in it, since the kernel loads that in the same exec. */
export function launchScript(
  shell: Shell,
  command: SimpleCommand,
  program: Program,
  interpreter: readonly string[],
): Draft {
  const { call, conduct } = interpretProgram(shell, command, program);
  conduct.inert = false;
  const kind = command.isEmbedded ? 'embedded' : 'program';
  const draft = record(shell, { kind, command, call, conduct, identity: program.identity, scope: 'shell' });
  draft.script = program.path;
  const process = new Process(shell.birth.process, { isShell: false, isScript: true, startedByFile: false });
  const argv: Word[] = [...interpreter, program.invokedAs ?? '', ...command.argv.slice(1)];
  const inner = startRun(shell, draft, process, { kind: 'command', argv, inProcess: true }, command);
  if (inner.scope === 'open') draft.scope = 'open';
  return draft;
}
