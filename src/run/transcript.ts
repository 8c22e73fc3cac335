import { constants } from 'node:os';
import type { RunResult } from './options.ts';
import type { EndRecord, ExecRecord, RunRecord, StartRecord } from './records.ts';

type Outputs = Pick<RunResult, 'stdout' | 'stderr'>;

/** The records of a run, gathered into its result. */
export class Transcript {
  readonly #execs: ExecRecord[] = [];
  readonly #notices: string[] = [];
  #start: StartRecord | undefined;
  #end: EndRecord | undefined;

  constructor(private readonly keepsExecs: boolean) {}

  add(record: RunRecord): void {
    if (record.type === 'start') this.#start = record;
    else if (record.type === 'end') this.#end = record;
    else if (record.type === 'notice') this.#notices.push(record.message);
    else if (this.keepsExecs) this.#execs.push(record);
  }

  /** Throws when guard failed, which leaves a run with no end. */
  result({ stdout, stderr }: Outputs, wasAborted: boolean): RunResult {
    const end = this.#end;
    const aborted = wasAborted && end?.exitCode == null;
    if (!end && !aborted)
      throw new Error(/^guard: (?!.*\nguard: ).*/ms.exec(stderr)?.[0] ?? 'guard failed, and nothing ran unsupervised.');
    return {
      exitCode: end?.exitCode ?? null,
      signal: aborted ? 'SIGKILL' : nameOf(end?.signal),
      stdout,
      stderr,
      obstacles: this.#start?.obstacles ?? [],
      logId: this.#start?.logId,
      execs: this.#execs,
      refused: end?.refused ?? 0,
      notices: this.#notices,
      timedOut: end?.timedOut ?? false,
      aborted,
    };
  }
}

function nameOf(signal: number | undefined): string | null {
  if (signal === undefined) return null;
  return Object.entries(constants.signals).find(([, number]) => number === signal)?.[0] ?? `SIG${signal}`;
}
