import { loadPolicy } from '../host/policy/load.ts';
import { openReport } from '../run/report.ts';
import { runSession } from '../run/session.ts';
import { terminalListener } from '../run/terminal-listener.ts';
import { readArguments, readSubject } from './arguments.ts';
import { painterFor } from './colour.ts';
import { type Caller, launcherOf, UsageError } from './command.ts';
import { readDuration } from './duration.ts';
import { confirmOnTerminal } from './prompt.ts';
import { readSandbox, SANDBOX_OPTIONS } from './sandbox-options.ts';

/** `guard run`, and `guard learn`, which is a run that adds to the lock file. */
export async function runCommand(args: readonly string[], caller: Caller, lock?: 'learn'): Promise<number> {
  const { options, words } = readArguments(args, {
    mode: ['enforce', 'audit'],
    timeout: 'value',
    report: 'value',
    policy: 'value',
    'on-ask': ['prompt', 'refuse', 'run'],
    strict: 'flag',
    user: 'value',
    ...SANDBOX_OPTIONS,
  });
  if (lock && options.strict) throw new UsageError('--strict is for guard run');
  const sandbox = readSandbox(options, caller);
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
    lock: options.strict ? 'strict' : lock,
    sandbox,
    user: options.user,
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
