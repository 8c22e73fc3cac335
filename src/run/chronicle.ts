import type { Analysis } from '../analysis/types.ts';
import { mergeAlike } from '../prediction/candidates.ts';
import { showWord } from '../programs/word.ts';
import type { Ending } from '../supervisor/stops.ts';
import type { ProcessObserver } from '../supervisor/types.ts';
import type { ExecRecord, Exit, PredictedProgram, RunRecord } from './records.ts';

/** Adds what only a report needs to a run's records: the prediction, who started whom, exits, and finer times. */
export class Chronicle implements ProcessObserver {
  /** By process id, the exec whose program it is running, and whether it made that exec or was forked since. */
  readonly #running = new Map<number, { exec: number; isOwn: boolean }>();
  #exits: Exit[] = [];
  #execCount = 0;

  constructor(private readonly analysis: Analysis) {}

  onFork(parent: number, child: number): void {
    const running = this.#running.get(parent);
    if (running) this.#running.set(child, { exec: running.exec, isOwn: false });
  }

  onExit(pid: number, { exitCode, signal }: Ending): void {
    const running = this.#running.get(pid);
    this.#running.delete(pid);
    if (running?.isOwn) this.#exits.push({ exec: running.exec, exitCode, signal: signal ?? undefined, time: now() });
  }

  /** Exits ride on the next record, so they cost no write of their own. */
  complete(record: RunRecord): RunRecord {
    const exits = this.#exits.length > 0 ? this.#exits : undefined;
    this.#exits = [];
    const timed = { ...record, time: now(), exits };
    if (timed.type === 'start') return { ...timed, prediction: predictedPrograms(this.analysis) };
    return timed.type === 'exec' ? this.#placed(timed) : timed;
  }

  #placed(record: ExecRecord): ExecRecord {
    const id = this.#execCount++;
    const parent = this.#running.get(record.pid)?.exec;
    if (!record.refused) this.#running.set(record.pid, { exec: id, isOwn: true });
    return { ...record, id, parent };
  }
}

/** To the microsecond, since many programs last about a millisecond. */
function now(): number {
  return Math.round((performance.timeOrigin + performance.now()) * 1000) / 1000;
}

function predictedPrograms({ invocations }: Analysis): PredictedProgram[] {
  const programs = invocations.filter(({ kind, remote }) => kind === 'program' && !remote);
  return mergeAlike(programs).map(({ model: { argv, scope, origin }, invocations: alike }) => ({
    invocations: alike.map(({ id }) => id),
    argv: argv.map(showWord),
    scope,
    origin,
  }));
}
