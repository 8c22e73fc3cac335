import { Errno, Signal } from './constants.ts';
import { Block, interruptOn, syscall } from './ffi.ts';
import { IdleCores } from './idle-cores.ts';
import { now, SYS } from './kernel.ts';

const WNOHANG = 1;
/** `__WALL | __WNOTHREAD`: threads too, and only this thread's own tracees. */
const OWN_TRACEES = 0x40000000 | 0x20000000;
/** Longer than Bash takes to start, or a small program to run. */
const POLL_MILLISECONDS = 3;
/** A signal that lands just before the wait begins is lost, so the alarm repeats. */
const ALARM_REPEAT_NANOSECONDS = 20e6;

// These outlast a run, since a worker has many short ones.
const idleCores = new IdleCores();
let timer: number | undefined;

/** Waits for the next stop of any tracee of this thread. */
export class Waiter {
  private readonly output = new Block(8);
  private alarmTime = Infinity;

  /** The wait status that goes with the last thread id. */
  get status(): number {
    return this.output.int(0);
  }

  /** A thread id, `alarm` when the time `alarmTime` may have come, or `none` when no tracee is left. */
  next(alarmTime: number): number | 'alarm' | 'none' {
    if (alarmTime !== this.alarmTime) this.setAlarm(alarmTime);
    const result = (idleCores.hasOne() && this.poll()) || this.wait(0);
    if (result > 0) return result;
    if (result === -Errno.EINTR) return 'alarm';
    if (result !== -Errno.ECHILD) throw new Error(`waiting for the command failed with errno ${-result}`);
    if (this.alarmTime !== Infinity) this.setAlarm(Infinity);
    return 'none';
  }

  /** Stops come in bursts, and waking a sleeping core costs more than handling one. */
  private poll(): number {
    let result = this.wait(WNOHANG);
    for (const end = now() + POLL_MILLISECONDS; result === 0 && now() < end; result = this.wait(WNOHANG)) {
      syscall(SYS.sched_yield);
    }
    // Long compiles make few stops, and the estimate must not lag behind them.
    if (result === 0) idleCores.sample();
    return result;
  }

  private wait(flags: number): number {
    return syscall(SYS.wait4, -1, this.output.address, OWN_TRACEES | flags);
  }

  private setAlarm(time: number): void {
    this.alarmTime = time;
    timer ??= createTimer();
    const setting = new Block(32);
    if (time !== Infinity) {
      const delay = Math.max(Math.ceil(time - now()), 1);
      setting.setLong(1, ALARM_REPEAT_NANOSECONDS);
      setting.setLong(2, Math.floor(delay / 1000));
      setting.setLong(3, (delay % 1000) * 1e6);
    }
    syscall(SYS.timer_settime, timer, 0, setting.address);
  }
}

/** A timer that interrupts this thread alone. */
function createTimer(): number {
  const [CLOCK_MONOTONIC, SIGEV_THREAD_ID] = [1, 4];
  const event = new Block(64);
  const timer = new Block(8);
  event.words.set([Signal.ALRM, SIGEV_THREAD_ID, syscall(SYS.gettid)], 2);
  interruptOn(Signal.ALRM);
  const result = syscall(SYS.timer_create, CLOCK_MONOTONIC, event.address, timer.address);
  if (result < 0) throw new Error(`creating a timer failed with errno ${-result}`);
  return timer.int(0);
}
