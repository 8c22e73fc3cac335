// File system calls on byte paths. Node's own throw on failure, which is slow, and cannot tell mounts apart.
import type { Bytes } from './bytes.ts';
import { AT_FDCWD } from './constants.ts';
import { Block, syscall } from './ffi.ts';
import { SYS } from './kernel.ts';

const MAX_PATH = 4096;
const O_NONBLOCK = 0o4000;
const O_PATH = 0x200000;

export interface Inode {
  /** Device and inode number. */
  readonly id: string;
  readonly mount: number;
  /** The time of its last change, which tells it from a later file that reuses its number. */
  readonly changed: number;
  readonly mode: number;
  readonly owner: number;
}

/** Twice the limit, so that a path cut to fit is still too long for the kernel. */
const pathBlock = new Block(2 * MAX_PATH);
const output = new Block(MAX_PATH);

function toC(path: Bytes): number {
  pathBlock.bytes[pathBlock.bytes.write(path, 0, 2 * MAX_PATH - 1, 'latin1')] = 0;
  return pathBlock.address;
}

/** Follows links. An empty path means `directory` itself. */
export function inodeOf(path: Bytes, directory: number = AT_FDCWD): Inode | undefined {
  const AT_EMPTY_PATH = 0x1000;
  const BASIC_STATS_AND_MOUNT = 0x17ff;
  if (syscall(SYS.statx, directory, toC(path), AT_EMPTY_PATH, BASIC_STATS_AND_MOUNT, output.address) < 0)
    return undefined;
  // Indexes of 32-bit words in `struct statx`.
  const { words } = output;
  return {
    id: `${words[34]}:${words[35]}:${words[9]}:${words[8]}`,
    mount: words[36] ?? 0,
    changed: (words[24] ?? 0) + (words[26] ?? 0) / 1e9,
    mode: (words[7] ?? 0) & 0xffff,
    owner: words[5] ?? 0,
  };
}

export function readLink(path: Bytes): Bytes | undefined {
  const length = syscall(SYS.readlinkat, AT_FDCWD, toC(path), output.address, MAX_PATH);
  return length < 0 ? undefined : output.bytes.toString('latin1', 0, length);
}

/** At most `limit` bytes from the start of a file. It does not block on a FIFO. */
export function readBytes(path: Bytes, limit = Infinity): Bytes | undefined {
  const fd = syscall(SYS.openat, AT_FDCWD, toC(path), O_NONBLOCK);
  if (fd < 0) return undefined;
  let bytes = '';
  let count: number;
  do {
    count = syscall(SYS.read, fd, output.address, Math.min(MAX_PATH, limit - bytes.length));
    if (count > 0) bytes += output.bytes.toString('latin1', 0, count);
  } while (count > 0 && bytes.length < limit);
  syscall(SYS.close, fd);
  return count < 0 ? undefined : bytes;
}

export function mayAccess(path: Bytes, right: 'read' | 'execute'): boolean {
  return syscall(SYS.faccessat, AT_FDCWD, toC(path), right === 'read' ? 4 : 1) === 0;
}

/** A file and its real path, taken from one descriptor so that no rename can come between them. */
export function pin(path: Bytes, root?: Bytes): { inode: Inode; realPath: Bytes } | undefined {
  const fd = root === undefined ? openPath(path) : openInRoot(root, path);
  if (fd < 0) return undefined;
  const inode = inodeOf('', fd);
  const realPath = readLink(`/proc/self/fd/${fd}`);
  syscall(SYS.close, fd);
  return inode && realPath !== undefined ? { inode, realPath } : undefined;
}

export function openPath(path: Bytes): number {
  return syscall(SYS.openat, AT_FDCWD, toC(path), O_PATH);
}

/** Absolute links on the way resolve against `root`, as they do for a process inside it. */
function openInRoot(root: Bytes, path: Bytes): number {
  const RESOLVE_IN_ROOT = 0x10;
  const rootFd = openPath(root);
  if (rootFd < 0) return rootFd;
  const how = [O_PATH, 0, RESOLVE_IN_ROOT];
  for (const [index, value] of how.entries()) output.setLong(index, value);
  const fd = syscall(SYS.openat2, rootFd, toC(path), output.address, how.length * 8);
  syscall(SYS.close, rootFd);
  return fd;
}
