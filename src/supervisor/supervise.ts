import { openSync } from 'node:fs';
import { type Confinement, orderConfinement } from './confinement.ts';
import { Ptrace, Signal } from './constants.ts';
import { Block, interruptOn, syscall } from './ffi.ts';
import { cpu, isReadable, now, ptrace, SYS } from './kernel.ts';
import type { Launcher, Program } from './launcher.ts';
import { forgetLocations } from './locate.ts';
import { awaitUntraced, isUnderGuard, TRACER_NAME } from './nested.ts';
import { execFilter } from './seccomp.ts';
import { type Ending, endingOf, SEIZE_OPTIONS } from './stops.ts';
import { Tracer } from './tracer.ts';
import type { Observer, Scope, Verdict } from './types.ts';
import { whyPtraceFailed } from './unavailable.ts';

export interface Launch {
  readonly program: Program;
  readonly confinement?: Confinement;
  /** The launcher's socket to the program that called the library. */
  readonly hostFd?: number;
}

export interface Supervision<V> extends Observer<V> {
  /** The exec of the program is guard's own choice, and is neither judged nor reported. */
  readonly isTrusted: boolean;
  /** The scope that the first process starts with. It is asked for while the kernel loads a trusted program. */
  firstScope(): Scope<V>;
  /** In milliseconds. It ends the whole tree, background jobs included. */
  readonly timeout?: number;
  /** The command has ended, though its background jobs may go on. */
  onEnd(outcome: Outcome): Promise<void>;
}

export interface Outcome extends Ending {
  readonly timedOut: boolean;
  readonly hasSurvivors: boolean;
  /** An outer guard supervised it, so no exec was seen here. */
  readonly nested: boolean;
}

const LAUNCHER_PATIENCE_MILLISECONDS = 1000;

/** Empty when an outer guard's is in force. */
let filter: Uint8Array | undefined;

/** Has the launcher make a process for the program, and does not wait for it. It runs nothing until it is supervised. */
export function prepareProcess(launcher: Launcher, { program, confinement, hostFd }: Launch): void {
  filter ??= isUnderGuard() ? new Uint8Array() : execFilter(cpu.abis);
  if (confinement) orderConfinement(launcher, confinement);
  launcher.fork(program, filter, hostFd);
}

/** Starts the prepared process, and blocks until that and all its descendants have ended. */
export async function supervise<V extends Verdict<V>>(launcher: Launcher, supervision: Supervision<V>): Promise<void> {
  const nested = filter?.length === 0;
  seclude();
  forgetLocations();
  const pid = launcher.takeProcess();
  const deadline = now() + (supervision.timeout ?? Infinity);
  if (nested) {
    launcher.release();
    const timedOut = awaitUntraced(launcher, pid, deadline);
    await supervision.onEnd({
      ...endingOf(launcher.commandStatus ?? Signal.KILL),
      timedOut,
      hasSurvivors: false,
      nested,
    });
    return;
  }

  const result = ptrace(Ptrace.SEIZE, pid, 0, SEIZE_OPTIONS);
  if (result < 0) throw new Error(`cannot use ptrace, so the command was not run: ${whyPtraceFailed(-result)}`);
  launcher.release();
  const root = { pid, launcher: launcher.pid, isTrusted: supervision.isTrusted };
  const tracer = new Tracer(root, supervision, deadline);
  tracer.followToFirstExec(supervision.firstScope);
  tracer.followRoot();
  while (!launcher.gone && isReadable(launcher.socket, 0)) launcher.receive();
  if (launcher.cancelled || tracer.timedOut) {
    tracer.killAll();
    tracer.followAll();
  }
  const { rootStatus = Signal.KILL, timedOut, hasSurvivors } = tracer;
  await supervision.onEnd({ ...endingOf(rootStatus), timedOut, hasSurvivors, nested });
  tracer.followAll();
}

/** Writes to the caller's stderr ahead of whatever a stopped tracee prints next, unless the launcher is stuck. */
export function tellCaller(launcher: Launcher, text: string): void {
  launcher.writeAndWait(2, text, () => isReadable(launcher.socket, LAUNCHER_PATIENCE_MILLISECONDS));
}

let isSecluded = false;

/** Puts this process out of the command's reach, and lets go of the last of the caller's descriptors. */
export function seclude(): void {
  if (isSecluded) return;
  isSecluded = true;
  const [PR_SET_DUMPABLE, PR_SET_NAME] = [4, 15];
  const name = new Block(16);
  name.bytes.write(TRACER_NAME);
  syscall(SYS.prctl, PR_SET_NAME, name.address);
  syscall(SYS.prctl, PR_SET_DUMPABLE, 0);
  // Node would open its debugger.
  interruptOn(Signal.USR1);
  syscall(SYS.dup3, openSync('/dev/null', 'w'), 2);
}
