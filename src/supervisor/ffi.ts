import { existsSync } from 'node:fs';
import { createRequire } from 'node:module';
import type * as Koffi from 'koffi';

/** koffi's own loader takes 10 ms to find its binary, so the places where npm puts the glibc one are tried first. */
function loadKoffi(): typeof Koffi {
  const binary = `@koromix/koffi-linux-${process.arch}/linux_${process.arch}/koffi.node`;
  const root = `${import.meta.dirname}/../..`;
  const path = [`${root}/node_modules/${binary}`, `${root}/../${binary}`].find(existsSync);
  if (path && !existsSync('/etc/alpine-release')) {
    try {
      const addon = { exports: {} };
      process.dlopen(addon, path);
      return addon.exports as typeof Koffi;
    } catch {
      // Another C library. The loader knows what to do.
    }
  }
  return createRequire(import.meta.url)('koffi');
}

interface Bindings {
  readonly koffi: typeof Koffi;
  readonly libc: ReturnType<typeof Koffi.load>;
  rawSyscall(...numbers: number[]): number;
}

let bindings: Bindings | undefined;

/** Bound on first use, because a start-up snapshot can hold neither an addon nor an address. */
function native(): Bindings {
  if (bindings) return bindings;
  const koffi = loadKoffi();
  const libc = koffi.load(null);
  const rawSyscall = libc.func('syscall', 'long', ['long', 'long', 'long', 'long', 'long', 'long', 'long']);
  bindings = { koffi, libc, rawSyscall };
  return bindings;
}

/** Returns a negative errno on failure. */
export function syscall(number: number, a = 0, b = 0, c = 0, d = 0, e = 0, f = 0): number {
  const { koffi, rawSyscall } = native();
  const result = rawSyscall(number, a, b, c, d, e, f);
  return result === -1 ? -koffi.errno() : result;
}

/** Makes a signal do nothing but interrupt the system call in progress. */
export function interruptOn(signal: number): void {
  const { libc } = native();
  libc.func('signal', 'void *', ['int', 'void *'])(signal, libc.symbol('getpid'));
  libc.func('siginterrupt', 'int', ['int', 'int'])(signal, 1);
}

/** Hands the C heap's free pages back to the kernel. */
export function trimHeap(): void {
  try {
    native().libc.func('malloc_trim', 'int', ['size_t'])(0);
  } catch {
    // Only glibc has it, and only glibc holds on to them.
  }
}

/** Memory that the kernel and JavaScript both reach. It never moves, so calls pass its address as a number. */
export class Block {
  readonly bytes: Buffer;
  readonly words: Uint32Array;
  #address = 0;

  constructor(size: number) {
    const memory = new ArrayBuffer(size);
    this.bytes = Buffer.from(memory);
    this.words = new Uint32Array(memory);
  }

  get address(): number {
    this.#address ||= Number(native().koffi.address(this.bytes));
    return this.#address;
  }

  /** The 64-bit slot `index` as an address. The top byte is dropped, since arm64 lets programs tag it. */
  pointer(index: number): number {
    return (this.words[index * 2] ?? 0) + ((this.words[index * 2 + 1] ?? 0) & 0xffffff) * 2 ** 32;
  }

  /** The low half of the 64-bit slot `index`, signed. */
  int(index: number): number {
    return (this.words[index * 2] ?? 0) | 0;
  }

  setLong(index: number, value: number): void {
    this.words[index * 2] = value;
    this.words[index * 2 + 1] = Math.floor(value / 2 ** 32);
  }
}
