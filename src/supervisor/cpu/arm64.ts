import { Ptrace } from '../constants.ts';
import { Block, syscall } from '../ffi.ts';
import { AARCH64, ARM } from './abi.ts';
import type { Cpu } from './cpu.ts';

const numbers: Cpu['numbers'] = {
  accept4: 242,
  bind: 200,
  close: 57,
  connect: 203,
  dup3: 24,
  faccessat: 48,
  flock: 32,
  getsockopt: 209,
  gettid: 178,
  kill: 129,
  listen: 201,
  openat: 56,
  openat2: 437,
  ppoll: 73,
  prctl: 167,
  process_vm_readv: 270,
  ptrace: 117,
  read: 63,
  readlinkat: 78,
  sched_yield: 124,
  setfsgid: 152,
  setfsuid: 151,
  socket: 198,
  statx: 291,
  tgkill: 131,
  timer_create: 107,
  timer_settime: 110,
  wait4: 260,
};

const NT_PRSTATUS = 1;
const NT_ARM_SYSTEM_CALL = 0x404;
/** A 32-bit tracee has a shorter set, of 4-byte registers. */
const NATIVE_SIZE = 34 * 8;
const [X8, SP, ARM_R7, ARM_SP] = [8, 31, 7, 13];

export function arm64(): Cpu {
  const registers = new Block(NATIVE_SIZE);
  const noCall = new Block(8);
  const vector = new Block(16);
  noCall.setLong(0, -1);
  let size = NATIVE_SIZE;

  function transfer(request: number, tid: number, set: number, block: Block, length: number): boolean {
    vector.setLong(0, block.address);
    vector.setLong(1, length);
    return syscall(numbers.ptrace, request, tid, set, vector.address) === 0;
  }
  const register = (native: number, arm: number): number =>
    size === NATIVE_SIZE ? registers.pointer(native) : (registers.words[arm] ?? 0);

  return {
    abis: [AARCH64, ARM],
    numbers,
    load(tid): boolean {
      const loaded = transfer(Ptrace.GETREGSET, tid, NT_PRSTATUS, registers, NATIVE_SIZE);
      size = vector.int(1);
      return loaded;
    },
    abi: () => (size === NATIVE_SIZE ? AARCH64 : ARM),
    callNumber: () => (size === NATIVE_SIZE ? registers.int(X8) : (registers.words[ARM_R7] ?? 0)),
    argument: (index) => register(index, index),
    intArgument: (index) => (size === NATIVE_SIZE ? registers.int(index) : register(index, index) | 0),
    result: () => registers.int(0),
    stackPointer: () => register(SP, ARM_SP),
    // The call's number is a register set of its own, and the result takes the place of the first argument.
    failCall(tid, errno): void {
      if (size === NATIVE_SIZE) registers.setLong(0, -errno);
      else registers.words[0] = -errno;
      transfer(Ptrace.SETREGSET, tid, NT_PRSTATUS, registers, size);
      transfer(Ptrace.SETREGSET, tid, NT_ARM_SYSTEM_CALL, noCall, 4);
    },
    clearInFirstArgument(tid, bits): void {
      registers.words[0] = registers.int(0) & ~bits;
      transfer(Ptrace.SETREGSET, tid, NT_PRSTATUS, registers, size);
    },
  };
}
