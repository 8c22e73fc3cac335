import { takeApproval } from '../../agents/approvals.ts';
import { subjectOf } from '../../agents/shell/subject.ts';
import { loadPolicy } from '../../host/policy/load.ts';
import { runSession } from '../../run/session.ts';
import { terminalListener } from '../../run/terminal-listener.ts';
import { painterFor } from '../colour.ts';
import { type Caller, launcherOf } from '../command.ts';
import { confirmOnTerminal } from '../prompt.ts';

export const help = `
Usage: guard-bash [BASH'S ARGUMENTS]

Stands in for Bash, and runs the string, script or input that it is given as guard run would.
It has no options of its own. guard-bash-sandbox is the same with --sandbox.

Examples:
  guard-bash -lc 'npm test'
  make SHELL=guard-bash
`;

export async function main(args: readonly string[], caller: Caller): Promise<number> {
  const launcher = launcherOf(caller);
  const { cwd, env } = caller;
  // login(1) asks for a login shell by a dash before the name.
  const name = Buffer.from(String(launcher.argv[0]).startsWith('-') ? '-bash' : 'bash');
  const isSandboxed = args[0] === '--sandbox';
  const ownWords = launcher.argv.length - args.length + (isSandboxed ? 2 : Number(args[0] === '--'));
  const subject = subjectOf(launcher, [name, ...launcher.argv.slice(ownWords)], cwd, env);
  await runSession(launcher, {
    subject,
    cwd,
    env,
    mode: 'enforce',
    sandbox: { enabled: isSandboxed },
    policy: await loadPolicy({ cwd, env }),
    // Under an agent the controlling terminal shows the runtime's own screen, and is not for guard to write on.
    onAsk: (reasons) =>
      takeApproval(subject.text, reasons, env, launcher.pid) ||
      (caller.isTerminal(0) && confirmOnTerminal(launcher, reasons, painterFor(caller, 2))),
    onRecord: terminalListener(launcher, env),
  });
  return 0;
}
