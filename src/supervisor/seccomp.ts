import { CLONE_UNTRACED, Errno } from './constants.ts';
import type { Abi } from './cpu/abi.ts';

/** A `struct sock_filter`: opcode, jump if true, jump if false, operand. */
type Instruction = readonly [number, number, number, number];

// Offsets in `struct seccomp_data`.
const [NUMBER, ARCH, FIRST_ARGUMENT, SECOND_ARGUMENT] = [0, 4, 16, 24];
const [KILL_PROCESS, ERRNO, TRACE, ALLOW] = [0x80000000, 0x50000, 0x7ff00000, 0x7fff0000];
const SECCOMP_FILTER_FLAG_NEW_LISTENER = 8;

const load = (offset: number): Instruction => [0x20, 0, 0, offset];
const answer = (action: number): Instruction => [0x06, 0, 0, action];
const ifEqual = (value: number, body: readonly Instruction[]): Instruction[] => [
  [0x15, 0, body.length, value],
  ...body,
];

function answerIfSet(argument: number, bits: number, action: number): Instruction[] {
  return [load(argument), [0x45, 0, 1, bits], answer(action), answer(ALLOW)];
}

function rulesFor({ numbers }: Abi): Instruction[] {
  return [
    ...ifEqual(numbers.execve, [answer(TRACE)]),
    ...ifEqual(numbers.execveat, [answer(TRACE)]),
    // Only so that a debugger's failure can be explained.
    ...ifEqual(numbers.ptrace, [answer(TRACE)]),
    // An untraced child could be given another tracer, which would let its execs through.
    ...ifEqual(numbers.clone, answerIfSet(FIRST_ARGUMENT, CLONE_UNTRACED, TRACE)),
    // Its flags are in memory, out of a filter's reach. C libraries fall back to `clone`, as they do under Docker.
    ...ifEqual(numbers.clone3, [answer(ERRNO | Errno.ENOSYS)]),
    // A notifying filter outranks a tracing one. EBUSY is the kernel's own answer when a listener is not to be had.
    ...ifEqual(numbers.seccomp, answerIfSet(SECOND_ARGUMENT, SECCOMP_FILTER_FLAG_NEW_LISTENER, ERRNO | Errno.EBUSY)),
  ];
}

/** The BPF program that stops every exec, by whichever ABI it is made. With no tracer, such an exec fails. */
export function execFilter(abis: readonly Abi[]): Uint8Array {
  const perArch = [...new Set(abis.map((abi) => abi.arch))].flatMap((arch) =>
    ifEqual(arch, [load(NUMBER), ...abis.filter((abi) => abi.arch === arch).flatMap(rulesFor), answer(ALLOW)]),
  );
  const program = [load(ARCH), ...perArch, answer(KILL_PROCESS)];
  const words = program.flatMap(([code, ifTrue, ifFalse, operand]) => [
    code | (ifTrue << 16) | (ifFalse << 24),
    operand,
  ]);
  return new Uint8Array(Uint32Array.from(words).buffer);
}
