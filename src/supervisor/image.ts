import type { Bytes } from './bytes.ts';
import { Block } from './ffi.ts';
import { type Inode, inodeOf } from './files.ts';
import { cpu } from './kernel.ts';
import { MAX_EXEC_BYTES, readMemory } from './memory.ts';

/** What the kernel really loaded. At the exec event it has one thread, which has run nothing. */
export interface Image {
  /** For a script, its interpreter. */
  readonly executable: Inode;
  /** `AT_EXECFN`. */
  readonly name: Bytes;
  readonly args: Bytes;
  readonly environ: Bytes;
}

type Strings = Omit<Image, 'executable'>;

const AT_EXECFN = 31;
const usualStack = new Block(64 * 1024);
let largestStack: Block | undefined;

/** One read of the new stack is several times cheaper than /proc/PID/cmdline and /proc/PID/environ. */
export function readImage(pid: number): Image | undefined {
  const executable = inodeOf(`/proc/${pid}/exe`);
  if (!executable || !cpu.load(pid)) return undefined;
  let strings = readStack(pid, usualStack);
  if (!strings) {
    largestStack ??= new Block(2 * MAX_EXEC_BYTES);
    strings = readStack(pid, largestStack);
  }
  return strings && { executable, name: strings.name, args: strings.args, environ: strings.environ };
}

/** From the stack pointer up: argc, argv, envp, the auxiliary vector, and then their strings end to end. */
function readStack(pid: number, stack: Block): Strings | undefined {
  const base = cpu.stackPointer();
  const size = readMemory(pid, base, stack, stack.bytes.length);
  const isNarrow = base < 2 ** 32;
  const slots = size / (isNarrow ? 4 : 8);
  const slot = (index: number): number => (isNarrow ? (stack.words[index] ?? 0) : stack.pointer(index));

  const envp = slot(0) + 2;
  let index = envp;
  while (index < slots && slot(index) !== 0) index++;
  for (index++; index < slots && slot(index) !== AT_EXECFN; ) index += 2;
  if (index + 1 >= slots) return undefined;

  const nameStart = slot(index + 1) - base;
  const environStart = slot(envp) === 0 ? nameStart : slot(envp) - base;
  const argsStart = slot(0) === 0 ? environStart : slot(1) - base;
  const nameEnd = nameStart < 0 ? -1 : stack.bytes.indexOf(0, nameStart);
  if (nameEnd < 0 || nameEnd >= size) return undefined;
  return {
    name: stack.bytes.toString('latin1', nameStart, nameEnd),
    args: stack.bytes.toString('latin1', argsStart, environStart),
    environ: stack.bytes.toString('latin1', environStart, nameStart),
  };
}
