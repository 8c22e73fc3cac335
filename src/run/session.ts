import { resolve } from 'node:path';
import { analyze, analyzeArgv } from '../analysis/analyze.ts';
import type { Analysis, BashStart, Environment } from '../analysis/types.ts';
import { findAccount } from '../host/account.ts';
import { policyForRun } from '../host/controls/controls.ts';
import { hostFileSystem } from '../host/file-system.ts';
import { printable } from '../host/terminal-text.ts';
import { combineSandboxes, type SandboxSettings } from '../policy/sandbox.ts';
import { predict } from '../prediction/predict.ts';
import type { Verdict } from '../prediction/types.ts';
import type { FileSystem } from '../programs/file-system.ts';
import type { Launcher, Program } from '../supervisor/launcher.ts';
import { isUnderGuard } from '../supervisor/nested.ts';
import { prepareProcess, supervise } from '../supervisor/supervise.ts';
import type { Scope } from '../supervisor/types.ts';
import { seekAdmission, type Terms } from './admission.ts';
import { Containment } from './containment.ts';
import { Journal } from './journal.ts';
import type { LockMode } from './locking.ts';
import { describeLimitation } from './messages.ts';
import { bashOn, findBash, programOf } from './programs.ts';
import type { Mode, RunRecord } from './records.ts';

/** Bash with the caller's own arguments, and the code that they make it run. */
export interface BashSubject {
  readonly bashArgv: readonly Buffer[];
  readonly text: string;
  readonly start: BashStart;
}

/** One run, as the CLI or the library asks for it. */
export interface Session extends Terms {
  /** Bytes, because they reach the program unchanged. */
  readonly subject: { readonly source: Buffer } | { readonly argv: readonly Buffer[] } | BashSubject;
  readonly cwd: string;
  readonly env: Environment;
  readonly mode: Mode;
  /** In milliseconds. */
  readonly timeout?: number;
  readonly lock?: LockMode;
  /** Adds to the policy's. */
  readonly sandbox?: SandboxSettings;
  /** The account that runs the command, by name or number. */
  readonly user?: string;
  /** Holds the command to this prediction instead of its own. */
  readonly analysis?: Analysis;
  /** The launcher's socket to the program that called the library. */
  readonly hostFd?: number;
  /** The records are for a report, and get the fields that only it has. */
  readonly isReported?: boolean;
  /** The process that a record is about waits until this returns. */
  onRecord(record: RunRecord): void;
}

/**
 * Predicts, decides, then supervises, in the detached process. The caller is answered when the command ends, and this
 * returns when its background jobs have too.
 */
export async function runSession(launcher: Launcher, session: Session): Promise<void> {
  const { subject, cwd, mode, hostFd } = session;
  const fs = hostFileSystem();
  const containment = await containmentOf(session, fs);
  const env = containment?.env ?? session.env;
  const { program, command, bash } = resolveSubject(subject, cwd, env);
  const options = { cwd, env, fs, bash };
  const locking = session.lock && new (await import('./locking.ts')).Locking(session.lock, options, session.env);
  // The launcher forks while this process decides, unless the confinement has to wait for the analysis.
  if (program && !containment) prepareProcess(launcher, { program, hostFd });
  const argv =
    typeof command === 'string' ? undefined : { argv: command, path: program && resolve(cwd, program.path.toString()) };
  const own = argv ? analyzeArgv(argv, options) : analyze(String(command), options);
  const analysis = session.analysis ?? own;

  const policy = session.policy && (await policyForRun(session.policy, { command, cwd }, isUnderGuard));
  const admission = seekAdmission(own, { policy, onAsk: session.onAsk }, options);
  const journal = new Journal(session, command, analysis, policy?.host);
  journal.start(admission, own);
  const isRefused = admission.obstacles.length > 0;
  if (isRefused || !program) {
    if (!isRefused) launcher.write(2, `guard: ${printable(command[0] ?? '')}: command not found\n`);
    return launcher.exit(journal.endUnstarted(isRefused));
  }

  if (!launcher.hasForked)
    prepareProcess(launcher, { program, hostFd, confinement: containment?.confinement(own, launcher.pid) });
  await supervise<Verdict>(launcher, {
    timeout: session.timeout,
    processes: journal.chronicle,
    // Bash is what runs the source. An argument vector's program is the command itself.
    isTrusted: !argv,
    firstScope(): Scope<Verdict> {
      const { clearance } = admission;
      return predict(analysis, { mode, clearance, cwd, env, argv, bash, files: hostFileSystem, lock: locking?.lock });
    },
    onExec(sighting): void {
      const { verdict } = sighting;
      if (verdict && !verdict.refusal) locking?.note(verdict);
      journal.exec(sighting);
    },
    onLimitation: (limitation) => journal.notice(describeLimitation(limitation)),
    async onEnd(outcome): Promise<void> {
      if (!outcome.hasSurvivors) containment?.tidy();
      const learned = locking && (await locking.save());
      if (learned) launcher.write(2, learned);
      launcher.exit(journal.end(outcome) ?? 'as-command', outcome.hasSurvivors);
    },
  });
}

async function containmentOf(
  { policy, sandbox, user, cwd, env }: Session,
  fs: FileSystem,
): Promise<Containment | undefined> {
  const isSandboxed = sandbox?.enabled || policy?.sandbox?.enabled;
  if (!isSandboxed && user === undefined) return undefined;
  const settings = isSandboxed ? combineSandboxes([policy?.sandbox, sandbox]) : undefined;
  return new Containment(settings, user === undefined ? undefined : await findAccount(user), { cwd, env, fs });
}

function resolveSubject(
  subject: Session['subject'],
  cwd: string,
  env: Environment,
): { program: Program | undefined; command: string | string[]; bash?: BashStart } {
  if ('source' in subject) return { program: bashOn(subject.source, env), command: subject.source.toString() };
  if ('argv' in subject) return { program: programOf(subject.argv, cwd, env), command: subject.argv.map(String) };
  return { program: { path: findBash(env), argv: subject.bashArgv }, command: subject.text, bash: subject.start };
}
