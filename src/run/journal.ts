import type { Analysis } from '../analysis/types.ts';
import type { Admission } from '../policy/clearance.ts';
import type { Host } from '../policy/host.ts';
import type { Verdict } from '../prediction/types.ts';
import type { Outcome } from '../supervisor/supervise.ts';
import type { Sighting } from '../supervisor/types.ts';
import { Chronicle } from './chronicle.ts';
import { ExitCode } from './exit-codes.ts';
import { HIDDEN_PROGRAM } from './messages.ts';
import type { ExecRecord, RunRecord } from './records.ts';
import { RunLog } from './run-log.ts';
import type { Session } from './session.ts';

/** Turns what happens in one run into records for its listener, and entries for the log. */
export class Journal {
  readonly chronicle: Chronicle | undefined;
  readonly #log: RunLog;
  readonly #notices = new Set<string>();
  #refused = 0;

  constructor(
    private readonly session: Session,
    private readonly command: string | readonly string[],
    /** What the run is held to. */
    private readonly prediction: Analysis,
    host: Host | undefined,
  ) {
    this.chronicle = session.isReported ? new Chronicle(prediction) : undefined;
    this.#log = new RunLog({ command, cwd: session.cwd }, session.env, host);
  }

  start(admission: Admission, judged: Analysis): void {
    const { command, prediction, session } = this;
    this.#record({
      type: 'start',
      version: 1,
      decision: admission.decision,
      obstacles: admission.obstacles,
      findings: prediction.findings,
      command,
      cwd: session.cwd,
      mode: session.mode,
      logId: this.#log.admission(admission, judged),
      time: Date.now(),
    });
  }

  exec({ pid, ppid, exec, verdict, killed }: Sighting<Verdict>): void {
    const refusal = verdict ? verdict.refusal : HIDDEN_PROGRAM;
    const record: ExecRecord = {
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
    if (refusal) this.#refused++;
    this.#record(refusal ? { ...record, logId: this.#log.refusal(record, refusal.id) } : record);
  }

  /** Each is given once. */
  notice(message: string): void {
    if (!this.#notices.has(message)) this.#record({ type: 'notice', message, time: Date.now() });
    this.#notices.add(message);
  }

  /** For a command that was refused whole, or not found. Returns guard's exit code. */
  endUnstarted(isRefused: boolean): number {
    const exitCode = isRefused ? ExitCode.refused : ExitCode.notFound;
    this.#record({ type: 'end', exitCode, refused: Number(isRefused), time: Date.now() });
    return exitCode;
  }

  /** Returns guard's exit code; `null` when a signal ended the command. */
  end({ exitCode: own, signal, timedOut, hasSurvivors, nested }: Outcome): number | null {
    const refused = this.#refused;
    const exitCode = timedOut ? ExitCode.timedOut : own === 0 && refused > 0 ? ExitCode.refused : own;
    this.#record({
      type: 'end',
      exitCode,
      signal: signal ?? undefined,
      refused,
      timedOut: timedOut || undefined,
      survivors: hasSurvivors || undefined,
      nested: nested || undefined,
      time: Date.now(),
    });
    return exitCode;
  }

  #record(record: RunRecord): void {
    this.session.onRecord(this.chronicle?.complete(record) ?? record);
  }
}
