import { Errno } from './constants.ts';
import { type ExecCall, readExecCall, toArgv, toExec } from './exec-call.ts';
import { mayAccess } from './files.ts';
import { readImage } from './image.ts';
import { withoutFirst } from './interpreters.ts';
import { readProc, withAccessTo } from './proc.ts';
import type { Exec, Observer, Scope, Verdict } from './types.ts';
import { callBehind, isHiddenImageOf, isImageOf } from './verify.ts';

interface Judged<V> {
  readonly call: ExecCall;
  readonly exec: Exec;
  readonly verdict: V;
}

/** One thread under supervision. */
export interface Tracee<V> {
  readonly pid: number;
  readonly ppid: number;
  scope: Scope<V>;
  /** The exec that it has been allowed to make, until the kernel says how it went. */
  pending?: Judged<V>;
  /** A script with no `#!` that it was allowed, and may now hand to `/bin/sh`. */
  headlessScript?: ExecCall;
  /** Its program asked for a change of user, which the kernel does not grant under an unprivileged tracer. */
  cancelledSetuid?: string;
}

const SETUID = 0o4000;
const FALLBACK_SHELL = '/bin/sh';

/**
 * Every exec passes here twice. At the seccomp stop it is judged, because only there can it fail cleanly. At the exec
 * event what the kernel loaded is compared with that, and is judged afresh if it differs or was never read.
 */
export class Checkpoint<V extends Verdict<V>> {
  private readonly observer: Observer<V>;
  private readonly uid = process.geteuid?.();

  constructor(observer: Observer<V>) {
    this.observer = observer;
  }

  /** False when the call must fail. */
  admitsCall(tid: number, tracee: Tracee<V>, kind: 'execve' | 'execveat'): boolean {
    tracee.pending = undefined;
    const call = withAccessTo(tid, () => readExecCall(tid, kind));
    if (call === undefined || call === 'futile' || isShellFor(tracee.headlessScript, call)) return true;
    const judged = judge(tracee.scope, call);
    if (judged.verdict.refusal === undefined) {
      tracee.pending = judged;
      return true;
    }
    // The kernel's own EACCES lets a PATH search go on.
    if (!mayAccess(call.program.file, 'execute')) return true;
    this.report(tracee, judged, false);
    return false;
  }

  /** After ENOEXEC a shell runs the file itself, and execvp(3) retries with `/bin/sh`. Either is that script running. */
  onCallFailed(tracee: Tracee<V>, errno: number): void {
    const { pending } = tracee;
    tracee.pending = undefined;
    if (!pending || errno !== Errno.ENOEXEC) return;
    tracee.scope = pending.verdict.next;
    tracee.headlessScript = pending.call;
    this.report(tracee, pending, false);
  }

  /** False when the process must be killed before it runs. */
  admitsImage(tracee: Tracee<V>): boolean {
    const { pid, pending, headlessScript } = tracee;
    tracee.pending = tracee.headlessScript = undefined;
    const call = withAccessTo(pid, () => loadedCall(pid, pending?.call));
    if (!call) return this.refuseHidden(tracee);
    if (isShellFor(headlessScript, call)) return true;

    const judged = call === pending?.call ? pending : judge(tracee.scope, call);
    const isAllowed = judged.verdict.refusal === undefined;
    this.report(tracee, judged, !isAllowed);
    tracee.scope = judged.verdict.next;
    const { mode, owner } = call.program.inode;
    tracee.cancelledSetuid = mode & SETUID && this.uid !== 0 && this.uid !== owner ? judged.exec.path : undefined;
    return isAllowed;
  }

  private refuseHidden({ pid, ppid }: Tracee<V>): false {
    const argv = toArgv(readProc(`${pid}/cmdline`) ?? '');
    const [path] = argv;
    // With no arguments left to read, it was killed meanwhile by someone else.
    if (path === undefined) return false;
    this.observer.onExec({ pid, ppid, exec: { path, file: path, argv, cwd: '', environ: '' }, killed: true });
    return false;
  }

  private report({ pid, ppid }: Tracee<V>, { exec, verdict }: Judged<V>, killed: boolean): void {
    this.observer.onExec({ pid, ppid, exec, verdict, killed });
  }
}

function judge<V>(scope: Scope<V>, call: ExecCall): Judged<V> {
  const exec = toExec(call);
  return { call, exec, verdict: scope.judge(exec) };
}

/** `expected` itself when that is what the kernel loaded. */
function loadedCall(pid: number, expected: ExecCall | undefined): ExecCall | undefined {
  const image = readImage(pid);
  if (!image) return expected && isHiddenImageOf(pid, expected) ? expected : undefined;
  return expected && isImageOf(pid, expected, image) ? expected : callBehind(pid, image);
}

function isShellFor(script: ExecCall | undefined, call: ExecCall): boolean {
  return (
    script !== undefined &&
    call.program.path === FALLBACK_SHELL &&
    call.environ === script.environ &&
    withoutFirst(call.args) === `${script.name}\0${withoutFirst(script.args)}`
  );
}
