// Unix sockets by system call. Node's own need the event loop, and cannot name their peer.
import { Errno } from './constants.ts';
import { Block, syscall } from './ffi.ts';
import { isReadable, SYS } from './kernel.ts';

const [AF_UNIX, SOCK_STREAM, SOCK_NONBLOCK, SOCK_CLOEXEC] = [1, 1, 0o4000, 0o2000000];
const [SOL_SOCKET, SO_PEERCRED, SO_PEERPIDFD] = [1, 17, 77];
const ADDRESS_SIZE = 110;

const address = new Block(ADDRESS_SIZE + 2);
const option = new Block(16);

/** Its queue holds one connection, and a further `connectTo` fails with EAGAIN. */
export function listenAt(path: string): number {
  const socket = openAt(SYS.bind, path);
  if (socket < 0 || syscall(SYS.listen, socket, 0) < 0) throw new Error(`cannot listen at ${path}`);
  return socket;
}

/** Never waits. Returns a descriptor or a negative errno. */
export function connectTo(path: string): number {
  return openAt(SYS.connect, path);
}

/** Never waits. Returns a blocking descriptor or a negative errno. */
export function accept(listener: number): number {
  return syscall(SYS.accept4, listener, 0, 0, SOCK_CLOEXEC);
}

/** Whether this user's own process is at the other end, and passes the test. */
export function isPeer(socket: number, test: (pid: number) => boolean): boolean {
  if (readOption(socket, SO_PEERCRED, 12) < 0) return false;
  const [pid, uid] = option.words;
  if (!pid || uid !== process.geteuid?.() || !test(pid)) return false;
  // Had the peer exited, the test could have seen a stranger. Linux 6.5 and later can say.
  const result = readOption(socket, SO_PEERPIDFD, 4);
  if (result < 0) return result === -Errno.ENOPROTOOPT;
  const hasExited = isReadable(option.int(0), 0);
  close(option.int(0));
  return !hasExited;
}

/** Ignores a negative errno in place of a descriptor. */
export function close(descriptor: number): void {
  syscall(SYS.close, descriptor);
}

function readOption(socket: number, name: number, size: number): number {
  option.words[3] = size;
  return syscall(SYS.getsockopt, socket, SOL_SOCKET, name, option.address, option.address + 12);
}

function openAt(call: number, path: string): number {
  const socket = syscall(SYS.socket, AF_UNIX, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC);
  if (socket < 0) return socket;
  address.bytes.fill(0).writeUInt16LE(AF_UNIX);
  address.bytes.write(path, 2);
  const result = syscall(call, socket, address.address, ADDRESS_SIZE);
  if (result === 0) return socket;
  close(socket);
  return result;
}
