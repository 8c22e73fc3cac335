import type { Bytes } from './bytes.ts';
import { syscall } from './ffi.ts';
import { readBytes } from './files.ts';
import { SYS } from './kernel.ts';

export function readProc(path: string): Bytes | undefined {
  return readBytes(`/proc/${path}`);
}

/** The first number of a line in /proc/PID/status. */
export function statusField(pid: number | 'self', name: string): number | undefined {
  const value = new RegExp(`^${name}:\\s*(\\d+)`, 'm').exec(readProc(`${pid}/status`) ?? '')?.[1];
  return value === undefined ? undefined : Number(value);
}

/**
 * Tries again with the file rights of the tracee's user. In a container root lacks CAP_SYS_PTRACE, and so cannot
 * look under /proc at a process that has become someone else, as apt's downloaders do.
 */
export function withAccessTo<Result>(tid: number, look: () => Result | undefined): Result | undefined {
  const result = look();
  if (result !== undefined || process.geteuid?.() !== 0) return result;
  const [uid, gid] = [statusField(tid, 'Uid'), statusField(tid, 'Gid')];
  return uid === undefined || gid === undefined ? undefined : withFileRightsOf({ uid, gid }, look);
}

/** For root, and for this thread's own file system calls. */
export function withFileRightsOf<Result>({ uid, gid }: { uid: number; gid: number }, action: () => Result): Result {
  const ownGid = syscall(SYS.setfsgid, gid);
  const ownUid = syscall(SYS.setfsuid, uid);
  try {
    return action();
  } finally {
    syscall(SYS.setfsuid, ownUid);
    syscall(SYS.setfsgid, ownGid);
  }
}
