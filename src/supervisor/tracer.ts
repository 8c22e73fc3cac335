import { Checkpoint, type Tracee } from './checkpoint.ts';
import { CLONE_UNTRACED, Errno, Ptrace, Signal } from './constants.ts';
import { heapKeeper } from './heap.ts';
import { cpu, eventMessage, isThreadOf, kill, now, ptrace } from './kernel.ts';
import { RelayedSignals } from './relayed-signals.ts';
import { endingOf, stopOf, stopSignal } from './stops.ts';
import type { Observer, Scope, Verdict } from './types.ts';
import { Waiter } from './waiter.ts';

/** How a stopped tracee goes on. A number is a signal to deliver. */
type Resumption = 'continue' | 'until-call-returns' | 'listen' | 'kill' | 'leave' | number;

/** A parent that is killed in the middle of a fork never reports it, and its child would be held for ever. */
const MAX_HOLD_MILLISECONDS = 2000;

const NO_SCOPE: Scope<never> = {
  judge(): never {
    throw new Error('a process that has no scope yet asked for an exec');
  },
};

interface Root {
  /** Already seized, and about to exec. */
  readonly pid: number;
  readonly launcher: number;
  readonly isTrusted: boolean;
}

/** Follows one tree of processes. The thread that seized the root must make every call. */
export class Tracer<V extends Verdict<V>> {
  /** The root's wait status, once it has ended. */
  rootStatus: number | undefined;
  timedOut = false;
  private readonly tracees = new Map<number, Tracee<V>>();
  /** New tracees that reported before their parent's fork event, and so have no scope yet. */
  private readonly early = new Map<number, { status: number; time: number }>();
  private readonly waiter = new Waiter();
  private readonly root: Root;
  private readonly observer: Observer<V>;
  private readonly checkpoint: Checkpoint<V>;
  private readonly relayedSignals: RelayedSignals;
  private readonly deadline: number;
  private holdCheckTime = Infinity;
  private trustedExec: 'awaited' | 'loading' | undefined;
  private isProbed = false;
  private isRootStopped = false;
  private isEnding = false;

  constructor(root: Root, observer: Observer<V>, deadline: number) {
    this.root = root;
    this.observer = observer;
    this.deadline = deadline;
    this.checkpoint = new Checkpoint(observer);
    this.relayedSignals = new RelayedSignals(root.launcher);
    this.trustedExec = root.isTrusted ? 'awaited' : undefined;
  }

  get hasSurvivors(): boolean {
    return this.tracees.size > 0;
  }

  /** Comes first. A trusted program is left to the kernel to load while its scope is worked out. */
  followToFirstExec(firstScope: () => Scope<V>): void {
    const { pid, launcher } = this.root;
    const root: Tracee<V> = { pid, ppid: launcher, scope: NO_SCOPE };
    this.tracees.set(pid, root);
    while (this.trustedExec === 'awaited' && this.rootStatus === undefined && this.step());
    root.scope = firstScope();
  }

  followRoot(): void {
    while (this.rootStatus === undefined && this.step());
  }

  followAll(): void {
    while (this.step());
  }

  /** Parents go first, so none sees its child die and carries on. */
  killAll(): void {
    this.isEnding = true;
    for (const { pid } of this.tracees.values()) kill(pid);
    this.killEarly(Infinity);
  }

  /** Handles one stop. False when no tracee is left. */
  private step(): boolean {
    const alarmTime = this.isEnding ? Infinity : Math.min(this.deadline, this.holdCheckTime);
    const tid = this.waiter.next(alarmTime);
    if (tid === 'none') {
      this.tracees.clear();
      return false;
    }
    if (tid !== 'alarm') this.handle(tid, this.waiter.status);
    if (alarmTime !== Infinity && now() >= alarmTime) this.onAlarm();
    heapKeeper.afterWork(1);
    return true;
  }

  private onAlarm(): void {
    if (now() >= this.deadline) {
      this.timedOut = true;
      this.killAll();
      return;
    }
    this.killEarly(now() - MAX_HOLD_MILLISECONDS);
    this.holdCheckTime = this.early.size > 0 ? now() + MAX_HOLD_MILLISECONDS : Infinity;
  }

  private killEarly(before: number): void {
    for (const [tid, { status, time }] of this.early) {
      if (time >= before) continue;
      if (stopOf(status) === 'exited') this.early.delete(tid);
      else kill(tid);
    }
  }

  private handle(tid: number, status: number): void {
    const resumption = this.isEnding && stopOf(status) !== 'exited' ? 'kill' : this.onStop(tid, status);
    if (typeof resumption === 'number') ptrace(Ptrace.CONT, tid, 0, resumption);
    else if (resumption === 'continue') ptrace(Ptrace.CONT, tid);
    else if (resumption === 'until-call-returns') ptrace(Ptrace.SYSCALL, tid);
    else if (resumption === 'listen') ptrace(Ptrace.LISTEN, tid);
    else if (resumption === 'kill') kill(tid);
  }

  private onStop(tid: number, status: number): Resumption {
    const tracee = this.tracees.get(tid);
    if (!tracee) return this.hold(tid, status);
    const stop = stopOf(status);
    switch (stop) {
      case 'exited':
        return this.onExit(tid, tracee, status);
      case 'fork':
      case 'clone':
        return this.onFork(tid, tracee, stop === 'clone');
      case 'seccomp':
        return this.onSeccomp(tid, tracee);
      case 'syscall-exit':
        return this.onExecFailed(tid, tracee);
      case 'exec':
        return this.onExec(tid);
      case 'signal-delivery':
        return tracee.pid === this.root.pid ? this.relayedSignals.filter(tid, stopSignal(status)) : stopSignal(status);
      case 'group-stop':
        this.isRootStopped ||= tid === this.root.pid;
        return 'listen';
      case 'trap':
        if (tid === this.root.pid) this.wakeLauncher();
        return 'continue';
    }
  }

  private hold(tid: number, status: number): Resumption {
    const time = now();
    this.early.set(tid, { status, time });
    if (this.holdCheckTime === Infinity) this.holdCheckTime = time + MAX_HOLD_MILLISECONDS;
    return 'leave';
  }

  private onExit(tid: number, tracee: Tracee<V>, status: number): Resumption {
    this.tracees.delete(tid);
    if (tid === tracee.pid) this.observer.processes?.onExit(tid, endingOf(status));
    // Many setuid programs work without it, so only a failure is explained.
    if (tracee.cancelledSetuid && endingOf(status).exitCode) {
      this.observer.onLimitation({ kind: 'setuid', path: tracee.cancelledSetuid });
    }
    if (tid === this.root.pid && this.rootStatus === undefined) {
      this.rootStatus = status;
      this.wakeLauncher();
    }
    return 'leave';
  }

  /** The launcher stops when the root does, and a signal that moved the root alone has not reached it. */
  private wakeLauncher(): void {
    if (this.isRootStopped) kill(this.root.launcher, Signal.CONT);
    this.isRootStopped = false;
  }

  private onFork(tid: number, { pid, ppid, scope }: Tracee<V>, mayBeThread: boolean): Resumption {
    const child = eventMessage(tid);
    if (child === undefined) return 'leave';
    const isThread = mayBeThread && isThreadOf(pid, child);
    this.tracees.set(child, isThread ? { pid, ppid, scope } : { pid: child, ppid: pid, scope });
    if (!isThread) this.observer.processes?.onFork(pid, child);
    const early = this.early.get(child);
    if (early) {
      this.early.delete(child);
      this.handle(child, early.status);
    }
    return 'continue';
  }

  private onSeccomp(tid: number, tracee: Tracee<V>): Resumption {
    if (!cpu.load(tid)) return 'leave';
    const { numbers } = cpu.abi();
    const number = cpu.callNumber();
    if (!this.isProbed) {
      // The launcher checks that a refusal takes effect before it execs anything real.
      this.isProbed = true;
      cpu.failCall(tid, Errno.EPERM);
    } else if (this.trustedExec === 'awaited') {
      this.trustedExec = 'loading';
    } else if (number === numbers.execve || number === numbers.execveat) {
      this.trustedExec = undefined;
      // An exec that succeeds reaches its event first, so asking for the result costs a stop only on failure.
      const kind = number === numbers.execve ? 'execve' : 'execveat';
      if (!this.checkpoint.admitsCall(tid, tracee, kind)) cpu.failCall(tid, Errno.EPERM);
      else if (tracee.pending) return 'until-call-returns';
    } else if (number === numbers.clone) {
      cpu.clearInFirstArgument(tid, CLONE_UNTRACED);
    } else if (number === numbers.ptrace) {
      this.onPtraceCall(cpu.intArgument(0));
    } else {
      // A filter of the tracee's own asked for a tracer. This is what it would get with none.
      cpu.failCall(tid, Errno.ENOSYS);
    }
    return 'continue';
  }

  private onPtraceCall(request: number): void {
    const attaches = request === Ptrace.ATTACH || request === Ptrace.SEIZE;
    if (request === Ptrace.TRACEME || (attaches && this.tracees.has(cpu.intArgument(1)))) {
      this.observer.onLimitation({ kind: 'second-tracer' });
    }
  }

  private onExecFailed(tid: number, tracee: Tracee<V>): Resumption {
    if (cpu.load(tid)) this.checkpoint.onCallFailed(tracee, -cpu.result());
    return 'continue';
  }

  private onExec(pid: number): Resumption {
    if (this.trustedExec) {
      this.trustedExec = undefined;
      return 'continue';
    }
    // ptrace(2): a thread that execs takes over the leader's id, and the event names the id that it had.
    const formerTid = eventMessage(pid);
    const tracee = formerTid === undefined ? undefined : this.tracees.get(formerTid);
    if (formerTid === undefined || !tracee) return 'kill';
    if (formerTid !== pid) {
      this.tracees.delete(formerTid);
      this.tracees.set(pid, tracee);
    }
    return this.checkpoint.admitsImage(tracee) ? 'continue' : 'kill';
  }
}
