import { createRequire } from 'node:module';
import { runInNewContext } from 'node:vm';
import { syscall, trimHeap } from './ffi.ts';
import { SYS } from './kernel.ts';

const STOPS_BETWEEN_CHECKS = 500;
/** Thirty times the usual bytecode to run before a function is optimized. */
const PATIENT_BUDGET = 2_000_000;
const MAX_GARBAGE_BYTES = 6 * 1024 * 1024;

/**
 * V8 sizes its heap for the machine, and tidies it from an event loop that a supervisor never returns to. Options on
 * Node's command line would void its own code cache, so they are set here, once the process has proved long-lived.
 */
class HeapKeeper {
  private stops = 0;
  private isTuned = false;
  private liveBytes = 0;
  private collect: (() => void) | undefined;

  /** Counts work, in units of one stop of a tracee. */
  afterWork(stops: number): void {
    this.stops += stops;
    if (this.stops < STOPS_BETWEEN_CHECKS) return;
    this.stops = 0;
    const v8: typeof import('node:v8') = createRequire(import.meta.url)('node:v8');
    const usedBytes = (): number => v8.getHeapStatistics().used_heap_size;
    if (!this.isTuned) {
      this.isTuned = true;
      v8.setFlagsFromString('--semi-space-growth-factor=1');
      // Before V8 12 the only optimizing compiler is a costly one, and its thread would take a core from the command.
      if (process.versions.v8.startsWith('11.')) v8.setFlagsFromString(`--interrupt-budget=${PATIENT_BUDGET}`);
      releaseStartUpMemory();
      this.liveBytes = usedBytes();
    }
    if (usedBytes() < this.liveBytes + MAX_GARBAGE_BYTES) return;
    v8.setFlagsFromString('--expose-gc');
    this.collect ??= runInNewContext('gc') as () => void;
    this.collect();
    this.liveBytes = usedBytes();
  }
}

export const heapKeeper = new HeapKeeper();

/** Node has freed its copies of the snapshot, but they lie in the huge pages that the launcher asked for. */
function releaseStartUpMemory(): void {
  const PR_SET_THP_DISABLE = 41;
  syscall(SYS.prctl, PR_SET_THP_DISABLE, 1);
  trimHeap();
}
