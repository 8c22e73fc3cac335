import { Ptrace } from '../constants.ts';
import { Block, syscall } from '../ffi.ts';
import { type Abi, I386, X32, X86_64 } from './abi.ts';
import type { Cpu } from './cpu.ts';

const numbers: Cpu['numbers'] = {
  accept4: 288,
  bind: 49,
  close: 3,
  connect: 42,
  dup3: 292,
  faccessat: 269,
  flock: 73,
  getsockopt: 55,
  gettid: 186,
  kill: 62,
  listen: 50,
  openat: 257,
  openat2: 437,
  ppoll: 271,
  prctl: 157,
  process_vm_readv: 310,
  ptrace: 101,
  read: 0,
  readlinkat: 267,
  sched_yield: 24,
  setfsgid: 123,
  setfsuid: 122,
  socket: 41,
  statx: 332,
  tgkill: 234,
  timer_create: 222,
  timer_settime: 223,
  wait4: 61,
};

// Slots of `struct user_regs_struct`, which PTRACE_GETREGS fills for a 32-bit tracee too.
const [RBX, R10, R8, RAX, RCX, RDX, RSI, RDI, ORIG_RAX, RSP] = [5, 7, 9, 10, 11, 12, 13, 14, 15, 19];
const ARGUMENTS = [RDI, RSI, RDX, R10, R8];
const I386_ARGUMENTS = [RBX, RCX, RDX, RSI, RDI];

export function x64(): Cpu {
  const registers = new Block(27 * 8);
  const store = (tid: number): number => syscall(numbers.ptrace, Ptrace.SETREGS, tid, 0, registers.address);
  const byNumber = new Map([I386, X32].flatMap((abi) => Object.values(abi.numbers).map((number) => [number, abi])));
  // The number tells, since no trapped call shares one. The code segment does not: 64-bit code may use `int 0x80`.
  const abi = (): Abi => byNumber.get(registers.int(ORIG_RAX)) ?? X86_64;
  const slotOf = (index: number): number => (abi() === I386 ? I386_ARGUMENTS : ARGUMENTS)[index] ?? 0;
  return {
    abis: [X86_64, X32, I386],
    numbers,
    abi,
    load: (tid) => syscall(numbers.ptrace, Ptrace.GETREGS, tid, 0, registers.address) === 0,
    callNumber: () => registers.int(ORIG_RAX),
    argument: (index) => (abi() === X86_64 ? registers.pointer(slotOf(index)) : registers.int(slotOf(index)) >>> 0),
    intArgument: (index) => registers.int(slotOf(index)),
    result: () => registers.int(RAX),
    stackPointer: () => registers.pointer(RSP),
    failCall(tid, errno): void {
      registers.setLong(ORIG_RAX, -1);
      registers.setLong(RAX, -errno);
      store(tid);
    },
    clearInFirstArgument(tid, bits): void {
      registers.words[slotOf(0) * 2] = registers.int(slotOf(0)) & ~bits;
      store(tid);
    },
  };
}
