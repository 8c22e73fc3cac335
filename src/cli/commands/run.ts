import { loadPolicy } from '../../host/policy/load.ts';
import { openReport } from '../../run/report.ts';
import { runSession } from '../../run/session.ts';
import { terminalListener } from '../../run/terminal-listener.ts';
import { readArguments, readSubject } from '../arguments.ts';
import { painterFor } from '../colour.ts';
import { type Caller, launcherOf } from '../command.ts';
import { readDuration } from '../duration.ts';
import { confirmOnTerminal } from '../prompt.ts';

export const help = `
Usage: guard run [OPTIONS] -- CMD

Runs CMD as Bash would, and refuses any exec that was not predicted.
CMD as one word is Bash source. As several words it is an argument vector.

Options:
  --mode enforce|audit  audit lets unpredicted execs run, and records them
  --policy FILE         add the rules in FILE to the configured policy
  --on-ask ANSWER       prompt on the terminal (the default), refuse, or run
  --timeout DURATION    kill the command and all it started after 500ms, 30s, 5m, ...
  --report FILE         write every exec to FILE as JSON Lines, with secrets masked

Exits as CMD does, except:
  124  it timed out
  125  guard failed, and nothing ran unsupervised
  126  it was refused, or an exec was refused and it would have exited 0

Examples:
  guard run -- 'git log --oneline | head -3'
  guard run -- 'ls; $(rev <<<di)'
  guard run --timeout 10m --report run.jsonl -- npm test
`;

export async function main(args: readonly string[], caller: Caller): Promise<number> {
  const { options, words } = readArguments(args, {
    mode: ['enforce', 'audit'],
    timeout: 'value',
    report: 'value',
    policy: 'value',
    'on-ask': ['prompt', 'refuse', 'run'],
  });
  const launcher = launcherOf(caller);
  const subject = readSubject(launcher.argv.slice(launcher.argv.length - words.length));
  const timeout = options.timeout === undefined ? undefined : readDuration('--timeout', options.timeout);
  const { cwd, env } = caller;
  const policy = await loadPolicy({ cwd, env, file: options.policy && caller.resolve(options.policy) });
  const { 'on-ask': onAsk = 'prompt' } = options;
  const report = options.report === undefined ? undefined : openReport(caller.resolve(options.report), env);
  const tell = terminalListener(launcher, env);
  await runSession(launcher, {
    subject,
    cwd,
    env,
    mode: options.mode ?? 'enforce',
    timeout,
    policy,
    onAsk: onAsk === 'prompt' ? (reasons) => confirmOnTerminal(launcher, reasons, painterFor(caller, 2)) : onAsk,
    isReported: report !== undefined,
    onRecord(record): void {
      report?.write(record);
      tell(record);
    },
  }).finally(report?.close);
  return 0;
}
