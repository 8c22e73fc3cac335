/** The system calls that stop a tracee. */
export type TrappedCall = 'execve' | 'execveat' | 'clone' | 'ptrace';

/** One way of making system calls. A CPU has several, and any process may use any of them. */
export interface Abi {
  /** Its `AUDIT_ARCH_*` value. */
  readonly arch: number;
  readonly pointerSize: 4 | 8;
  readonly numbers: Readonly<Record<TrappedCall | 'clone3' | 'seccomp', number>>;
}

const X32_BIT = 0x40000000;

export const X86_64: Abi = {
  arch: 0xc000003e,
  pointerSize: 8,
  numbers: { execve: 59, execveat: 322, clone: 56, ptrace: 101, clone3: 435, seccomp: 317 },
};

export const X32: Abi = {
  arch: X86_64.arch,
  pointerSize: 4,
  numbers: {
    execve: X32_BIT + 520,
    execveat: X32_BIT + 545,
    clone: X32_BIT + 56,
    ptrace: X32_BIT + 521,
    clone3: X32_BIT + 435,
    seccomp: X32_BIT + 317,
  },
};

export const I386: Abi = {
  arch: 0x40000003,
  pointerSize: 4,
  numbers: { execve: 11, execveat: 358, clone: 120, ptrace: 26, clone3: 435, seccomp: 354 },
};

export const AARCH64: Abi = {
  arch: 0xc00000b7,
  pointerSize: 8,
  numbers: { execve: 221, execveat: 281, clone: 220, ptrace: 117, clone3: 435, seccomp: 277 },
};

export const ARM: Abi = {
  arch: 0x40000028,
  pointerSize: 4,
  numbers: { execve: 11, execveat: 387, clone: 120, ptrace: 26, clone3: 435, seccomp: 383 },
};
