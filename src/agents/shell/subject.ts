import { readShellArguments, runsCode } from '../../analysis/launch/shell-arguments.ts';
import { codeSourceOf } from '../../analysis/launch/shells.ts';
import type { Environment } from '../../analysis/types.ts';
import { statOf } from '../../host/regular-file.ts';
import { showWord } from '../../programs/word.ts';
import type { BashSubject } from '../../run/session.ts';
import type { Launcher } from '../../supervisor/launcher.ts';
import { unwrap } from './claude-wrapper.ts';
import { peekAtInput, readScript } from './script.ts';

/** What Bash will run when it is given this argument vector, and how it will start. */
export function subjectOf(launcher: Launcher, bytes: readonly Buffer[], cwd: string, env: Environment): BashSubject {
  const argv = bytes.map(String);
  const call = readShellArguments('bash', argv);
  const code = codeSourceOf(call);
  const subject = (text: string, start: Partial<BashSubject['start']> = {}): BashSubject => ({
    bashArgv: bytes,
    text,
    start: { argv, ...start },
  });
  if (!runsCode(call)) return subject('');
  if (code.in === 'file') return subject(readScript(launcher, showWord(code.path), cwd, env));
  if (code.in !== 'word')
    return launcher.isTerminal(0) ? subject('', { isTyped: true }) : subject(peekAtInput(launcher, 0));
  const { command, wrapper } = unwrap(showWord(code.word), env);
  return subject(command, { wrapper, seemsRemote: seemsRemote(launcher, env) });
}

/** bash(1), "Invocation": an outermost shell on a socket, such as Node gives its children, or under sshd. */
function seemsRemote({ pid }: Launcher, { SHLVL, SSH_CLIENT, SSH2_CLIENT }: Environment): boolean {
  if (Number(SHLVL) >= 1) return false;
  return (SSH_CLIENT ?? SSH2_CLIENT) !== undefined || statOf(`/proc/${pid}/fd/0`)?.isSocket() === true;
}
