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
import { type Outcome, supervise } from '../supervisor/supervise.ts';
import type { Scope, Sighting } from '../supervisor/types.ts';
import { seekAdmission, type Terms } from './admission.ts';
import { Chronicle } from './chronicle.ts';
import { Containment } from './containment.ts';
import { ExitCode } from './exit-codes.ts';
import type { LockMode } from './locking.ts';
import { describeLimitation, HIDDEN_PROGRAM } from './messages.ts';
import { bashOn, findBash, programOf } from './programs.ts';
import type { EndRecord, ExecRecord, Mode, RunRecord } from './records.ts';
import { RunLog } from './run-log.ts';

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
  const { subject, cwd, mode } = session;
  const fs = hostFileSystem();
  const containment = await containmentOf(session, fs);
  const env = containment?.env ?? session.env;
  const { program, command, bash } = resolveSubject(subject, cwd, env);
  const options = { cwd, env, fs, bash };
  const locking = session.lock && new (await import('./locking.ts')).Locking(session.lock, options, session.env);
  const path = program && resolve(cwd, program.path.toString());
  const argv = typeof command === 'string' ? undefined : { argv: command, path };
  const own = argv ? analyzeArgv(argv, options) : analyze(String(command), options);

  const policy = session.policy && (await policyForRun(session.policy, { command, cwd }, isUnderGuard));
  const admission = seekAdmission(own, { ...session, policy }, options);
  const { decision, obstacles, clearance } = admission;
  const log = new RunLog({ command, cwd }, session.env, policy?.host);
  const logId = log.admission(admission, own);
  const analysis = session.analysis ?? own;
  const chronicle = session.isReported ? new Chronicle(analysis) : undefined;
  const onRecord = (record: RunRecord): void => session.onRecord(chronicle?.complete(record) ?? record);
  const { findings } = analysis;
  onRecord({ type: 'start', version: 1, decision, obstacles, findings, command, cwd, mode, logId, time: Date.now() });
  const endUnstarted = (exitCode: number, refused: number): void => {
    onRecord({ type: 'end', exitCode, refused, time: Date.now() });
    launcher.exit(exitCode);
  };
  if (obstacles.length > 0) return endUnstarted(ExitCode.refused, 1);
  if (!program) {
    launcher.write(2, `guard: ${printable(command[0] ?? '')}: command not found\n`);
    return endUnstarted(ExitCode.notFound, 0);
  }

  const scope = predict(analysis, {
    mode,
    clearance,
    cwd,
    env,
    argv,
    bash,
    files: hostFileSystem,
    lock: locking?.lock,
  });
  const startOfBash: Verdict = { status: 'predicted', next: scope };
  const rootScope: Scope<Verdict> = argv ? scope : { judge: () => startOfBash };
  const noticesGiven = new Set<string>();
  let refused = 0;
  await supervise<Verdict>(launcher, {
    program,
    confinement: containment?.confinement(own, launcher.pid),
    scope: rootScope,
    timeout: session.timeout,
    hostFd: session.hostFd,
    processes: chronicle,
    onExec(sighting): void {
      if (sighting.verdict === startOfBash) return;
      const record = execRecord(sighting);
      if (record.refused) refused++;
      else if (sighting.verdict) locking?.note(sighting.verdict);
      onRecord(record.refusal ? { ...record, logId: log.refusal(record, record.refusal.id) } : record);
    },
    onLimitation(limitation): void {
      const message = describeLimitation(limitation);
      if (!noticesGiven.has(message)) onRecord({ type: 'notice', message, time: Date.now() });
      noticesGiven.add(message);
    },
    async onEnd(outcome): Promise<void> {
      if (!outcome.hasSurvivors) containment?.tidy();
      const learned = locking && (await locking.save());
      if (learned) launcher.write(2, learned);
      const record = endRecord(outcome, refused);
      onRecord(record);
      launcher.exit(record.exitCode ?? 'as-command', outcome.hasSurvivors);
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

function execRecord({ pid, ppid, exec, verdict, killed }: Sighting<Verdict>): ExecRecord {
  const refusal = verdict ? verdict.refusal : HIDDEN_PROGRAM;
  return {
    type: 'exec',
    pid,
    ppid,
    path: exec.path,
    argv: exec.argv,
    cwd: exec.cwd,
    status: verdict?.status ?? 'unpredicted',
    refused: refusal !== undefined,
    refusal,
    killed: killed || undefined,
    invocation: verdict?.invocation,
    finding: verdict?.finding,
    time: Date.now(),
  };
}

function endRecord({ exitCode, signal, timedOut, hasSurvivors, nested }: Outcome, refused: number): EndRecord {
  const unlessTimedOut = exitCode === 0 && refused > 0 ? ExitCode.refused : exitCode;
  return {
    type: 'end',
    exitCode: timedOut ? ExitCode.timedOut : unlessTimedOut,
    signal: signal ?? undefined,
    refused,
    timedOut: timedOut || undefined,
    survivors: hasSurvivors || undefined,
    nested: nested || undefined,
    time: Date.now(),
  };
}
