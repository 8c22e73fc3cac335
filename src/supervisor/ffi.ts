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

const koffi = loadKoffi();
const libc = koffi.load(null);
const rawSyscall = libc.func('syscall', 'long', ['long', 'long', 'long', 'long', 'long', 'long', 'long']);

/** Returns a negative errno on failure. */
export function syscall(number: number, a = 0, b = 0, c = 0, d = 0, e = 0, f = 0): number {
  const result: number = rawSyscall(number, a, b, c, d, e, f);
  return result === -1 ? -koffi.errno() : result;
}

/** Makes a signal do nothing but interrupt the system call in progress. */
export function interruptOn(signal: number): void {
  libc.func('signal', 'void *', ['int', 'void *'])(signal, libc.symbol('getpid'));
  libc.func('siginterrupt', 'int', ['int', 'int'])(signal, 1);
}

/** Memory that the kernel and JavaScript both reach. It never moves, so calls pass its address as a number. */
export class Block {
  readonly bytes: Buffer;
  readonly words: Uint32Array;
  readonly address: number;

  constructor(size: number) {
    const memory = new ArrayBuffer(size);
    this.bytes = Buffer.from(memory);
    this.words = new Uint32Array(memory);
    this.address = Number(koffi.address(this.bytes));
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
