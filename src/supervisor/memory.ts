import type { Bytes } from './bytes.ts';
import { Errno, Ptrace } from './constants.ts';
import { Block, syscall } from './ffi.ts';
import { ptrace, SYS } from './kernel.ts';

const PAGE = 4096;
/** execve(2): the kernel takes no more than this for the arguments and environment together. */
export const MAX_EXEC_BYTES = 6 * 1024 * 1024;

const vectors = new Block(32);
const page = new Block(PAGE);

/** Copies from a stopped tracee up to the first unmapped page, and returns the number of bytes. */
export function readMemory(tid: number, address: number, into: Block, size: number): number {
  vectors.setLong(0, into.address);
  vectors.setLong(1, size);
  vectors.setLong(2, address);
  vectors.setLong(3, size);
  const count = syscall(SYS.process_vm_readv, tid, vectors.address, 1, vectors.address + 16, 1, 0);
  if (count !== -Errno.EPERM && count !== -Errno.ENOSYS) return Math.max(count, 0);
  // A container's profile, or a change of user, can forbid that call and still leave the tracer its own slow one.
  let done = 0;
  while (done + 8 <= size && ptrace(Ptrace.PEEKDATA, tid, address + done, into.address + done) === 0) done += 8;
  return done;
}

/** Reads the strings of one exec call, fetching each page once. `undefined` means unreadable or too long. */
export class StringReader {
  private readonly pages = new Map<number, Bytes>();
  private readonly tid: number;
  private budget = MAX_EXEC_BYTES;

  constructor(tid: number) {
    this.tid = tid;
  }

  /** With its NUL. */
  string(address: number): Bytes | undefined {
    let text = '';
    for (let offset = address % PAGE, start = address - offset; ; start += PAGE, offset = 0) {
      const bytes = this.pageAt(start);
      if (bytes === undefined) return undefined;
      const end = bytes.indexOf('\0', offset);
      const piece = end < 0 ? bytes.slice(offset) : bytes.slice(offset, end + 1);
      this.budget -= piece.length;
      if (this.budget < 0) return undefined;
      text += piece;
      if (end >= 0) return text;
    }
  }

  /** The strings of a null-terminated array, each with its NUL. A null array is empty, as it is to Linux. */
  strings(array: number, pointerSize: 4 | 8): Bytes | undefined {
    let all = '';
    for (let slot = array; array !== 0; slot += pointerSize) {
      const low = this.uint32(slot);
      const high = pointerSize === 8 ? this.uint32(slot + 4) : 0;
      if (low === undefined || high === undefined) return undefined;
      if (low === 0 && high === 0) break;
      const text = this.string(low + (high & 0xffffff) * 2 ** 32);
      if (text === undefined) return undefined;
      all += text;
    }
    return all;
  }

  private uint32(address: number): number | undefined {
    const offset = address % PAGE;
    const bytes = offset > PAGE - 4 ? undefined : this.pageAt(address - offset);
    if (bytes === undefined) return undefined;
    const low = bytes.charCodeAt(offset) | (bytes.charCodeAt(offset + 1) << 8) | (bytes.charCodeAt(offset + 2) << 16);
    return low + bytes.charCodeAt(offset + 3) * 2 ** 24;
  }

  private pageAt(start: number): Bytes | undefined {
    let bytes = this.pages.get(start);
    if (bytes === undefined && readMemory(this.tid, start, page, PAGE) === PAGE) {
      bytes = page.bytes.toString('latin1');
      this.pages.set(start, bytes);
    }
    return bytes;
  }
}
