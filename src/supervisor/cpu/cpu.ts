import type { Abi } from './abi.ts';

/** The system calls that the supervisor itself makes. */
export type OwnCall =
  | 'accept4'
  | 'bind'
  | 'close'
  | 'connect'
  | 'dup3'
  | 'faccessat'
  | 'flock'
  | 'getsockopt'
  | 'gettid'
  | 'kill'
  | 'listen'
  | 'openat'
  | 'openat2'
  | 'ppoll'
  | 'prctl'
  | 'process_vm_readv'
  | 'ptrace'
  | 'read'
  | 'readlinkat'
  | 'sched_yield'
  | 'setfsgid'
  | 'setfsuid'
  | 'socket'
  | 'statx'
  | 'tgkill'
  | 'timer_create'
  | 'timer_settime'
  | 'wait4';

/**
 * A copy of one stopped thread's registers, which `load` replaces. They are read directly because gVisor has no
 * `PTRACE_GET_SYSCALL_INFO`.
 */
export interface Cpu {
  readonly abis: readonly Abi[];
  readonly numbers: Readonly<Record<OwnCall, number>>;
  /** False when the thread has vanished. */
  load(tid: number): boolean;
  callNumber(): number;
  /** The ABI by which the current call was made. */
  abi(): Abi;
  /** As an address. */
  argument(index: number): number;
  intArgument(index: number): number;
  /** At a call's exit. */
  result(): number;
  stackPointer(): number;
  /** Skips the current call, which returns `-errno`. */
  failCall(tid: number, errno: number): void;
  clearInFirstArgument(tid: number, bits: number): void;
}
