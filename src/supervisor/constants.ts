// Linux's values, which are the same on x86-64 and arm64.

export const Errno = {
  EPERM: 1,
  ENOENT: 2,
  ESRCH: 3,
  EINTR: 4,
  ENOEXEC: 8,
  ECHILD: 10,
  EAGAIN: 11,
  EACCES: 13,
  EBUSY: 16,
  ENOSYS: 38,
  ENOPROTOOPT: 92,
} as const;

export const Signal = { KILL: 9, TRAP: 5, USR1: 10, ALRM: 14, CHLD: 17, CONT: 18 } as const;

export const Ptrace = {
  TRACEME: 0,
  PEEKDATA: 2,
  CONT: 7,
  GETREGS: 12,
  SETREGS: 13,
  ATTACH: 16,
  SYSCALL: 24,
  GETEVENTMSG: 0x4201,
  GETSIGINFO: 0x4202,
  SETSIGINFO: 0x4203,
  GETREGSET: 0x4204,
  SETREGSET: 0x4205,
  SEIZE: 0x4206,
  LISTEN: 0x4208,
} as const;

export const AT_FDCWD = -100;
export const CLONE_UNTRACED = 0x800000;
