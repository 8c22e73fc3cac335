import { Errno, Ptrace, Signal } from './constants.ts';
import { arm64 } from './cpu/arm64.ts';
import { x64 } from './cpu/x64.ts';
import { Block, syscall } from './ffi.ts';

/** The launcher is built for no other CPU, so nothing else gets this far. */
export const cpu = process.arch === 'arm64' ? arm64() : x64();
export const SYS = cpu.numbers;

const scratch = new Block(32);

/** Any tracee can vanish at any call. Its exit is reported next, so most callers can ignore a failure. */
export function ptrace(request: number, tid: number, address = 0, data = 0): number {
  return syscall(SYS.ptrace, request, tid, address, data);
}

/** The thread id that a fork or exec event carries; `undefined` when the tracee has vanished. */
export function eventMessage(tid: number): number | undefined {
  return ptrace(Ptrace.GETEVENTMSG, tid, 0, scratch.address) === 0 ? scratch.int(0) : undefined;
}

export function kill(pid: number, signal: number = Signal.KILL): void {
  syscall(SYS.kill, pid, signal);
}

export function isThreadOf(pid: number, tid: number): boolean {
  return syscall(SYS.tgkill, pid, tid, 0) !== -Errno.ESRCH;
}

/** Waits at most `milliseconds` for the descriptor to have input, or to close. */
export function isReadable(fd: number, milliseconds: number): boolean {
  const POLLIN = 1;
  scratch.words[0] = fd;
  scratch.words[1] = POLLIN;
  scratch.setLong(1, Math.floor(milliseconds / 1000));
  scratch.setLong(2, Math.floor(milliseconds % 1000) * 1e6);
  for (;;) {
    // The kernel counts the time down in place, so a retry waits only for the rest.
    const ready = syscall(SYS.ppoll, scratch.address, 1, scratch.address + 8);
    if (ready !== -Errno.EINTR) return ready > 0;
  }
}

/** Milliseconds on the monotonic clock. The global `performance` would load a module. */
export function now(): number {
  return process.uptime() * 1000;
}
