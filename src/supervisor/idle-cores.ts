import { availableParallelism } from 'node:os';
import { readProc } from './proc.ts';

/** A prime, so that samples do not fall on the same kind of stop in every exec. */
const SAMPLE_INTERVAL = 23;
const SMOOTHING = 6;
/** A serial script has a third task runnable a quarter of the time, as one process hands over to the next. */
const SLACK = 0.6;

/** Estimates whether this thread can keep a core busy without taking it from anyone. */
export class IdleCores {
  private cores = 2;
  private runnable = 0;
  private calls = 0;

  hasOne(): boolean {
    if (++this.calls % SAMPLE_INTERVAL === 0) this.sample();
    return this.cores > 1 && this.runnable <= this.cores + SLACK;
  }

  sample(): void {
    this.cores = availableParallelism();
    // proc_loadavg(5): the number before the slash counts the runnable tasks, this one included.
    const runnable = Number(/(\d+)\//.exec(readProc('loadavg') ?? '')?.[1] ?? Infinity);
    this.runnable += (Math.min(runnable, 2 * this.cores) - this.runnable) / SMOOTHING;
  }
}
