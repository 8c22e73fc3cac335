import { readSync, writeSync } from 'node:fs';

// The other end is native-shims/launcher.c.
const Order = { write: 1, read: 2, fork: 3, release: 4, exit: 5, unread: 6, confine: 7, abandon: 8 } as const;
const Notice = { hello: 1, reply: 2, cancelled: 3, ended: 4, forked: 5 } as const;
const HEADER_SIZE = 16;
const INPUT_FOLLOWS = 1 << 3;
const AS_COMMAND = -1;
const NOTHING = Buffer.alloc(0);

/** In place of a descriptor: the caller's controlling terminal. */
export const TERMINAL = -1;

interface Message {
  readonly type: number;
  readonly a: number;
  readonly b: number;
  readonly payload: Buffer;
}

export interface Program {
  readonly path: Buffer;
  readonly argv: readonly Buffer[];
}

/** The process that the caller started and waits for. It holds the caller's descriptors, and starts the command. */
export class Launcher {
  readonly socket: number;
  readonly pid: number;
  /** Empty when the directory has been deleted. */
  readonly cwd: string;
  /** Where this process is invited to stay on as a worker of the server. Empty when it is not. */
  readonly serverDirectory: string;
  readonly argv: readonly Buffer[];
  /** `NAME=value` entries. */
  readonly environ: readonly string[];
  /** The program that called the library has given up on the run. */
  cancelled = false;
  /** The command's wait status, once the launcher has said it. */
  commandStatus: number | undefined;
  /** A process has been ordered for the command. */
  hasForked = false;
  /** Its command's process has been handed over to be traced. */
  hasStarted = false;
  /** It has exited, or has been told to. Orders are then dropped. */
  gone = false;
  /** Set by a worker, which outlives the call. It runs just before an answer that leaves nothing to supervise. */
  onFree: (() => void) | undefined;
  private readonly streams: number;
  /** What is left of standard input, when the launcher has sent all of it. */
  private input: Buffer | undefined;
  private unreadReplies = 0;
  private hostFd = -1;
  private commandPid: number | undefined;

  constructor(socket: number) {
    this.socket = socket;
    const hello = this.receive();
    if (hello?.type !== Notice.hello) throw new Error('the launcher did not introduce itself');
    const { payload } = hello;
    let offset = 1;
    const nextString = (): Buffer => {
      const start = offset;
      offset = payload.indexOf(0, start) + 1;
      return payload.subarray(start, offset - 1);
    };
    this.pid = hello.a;
    this.streams = payload.readUInt8(0);
    this.cwd = nextString().toString();
    this.serverDirectory = nextString().toString();
    this.argv = Array.from({ length: hello.b }, nextString);
    this.environ = payload.toString('utf8', offset).split('\0').slice(0, -1);
    if (this.streams & INPUT_FOLLOWS) this.input = this.awaitReply().payload;
  }

  isTerminal(fd: 0 | 1 | 2): boolean {
    return (this.streams & (1 << fd)) !== 0;
  }

  /** Once the command has started, only descriptor 2 and the host's remain open. */
  write(fd: number, text: string): void {
    this.send(Order.write, fd, 0, Buffer.from(text));
  }

  /** Returns once the text is out, or when `hasNews` gives up waiting for the launcher. */
  writeAndWait(fd: number, text: string, hasNews: () => boolean): void {
    this.send(Order.write, fd, 1, Buffer.from(text));
    this.unreadReplies++;
    while (this.unreadReplies > 0 && !this.gone && hasNews()) this.receive();
  }

  /** One `read`: empty at the end of input, `undefined` when the descriptor is not open. */
  read(fd: number): Buffer | undefined {
    const { input } = this;
    if (fd === 0 && input) {
      this.input = NOTHING;
      return input;
    }
    this.send(Order.read, fd, 0, NOTHING);
    const reply = this.awaitReply();
    return reply.a < 0 ? undefined : reply.payload;
  }

  /** Gives back all that was read from a descriptor, up to its end, for the command to read. */
  unread(fd: number, bytes: Buffer): void {
    this.send(Order.unread, fd, 0, bytes);
  }

  /** Before `fork`: one step for the command's process to take ahead of its exec. */
  confine(kind: number, payload: Buffer): void {
    this.send(Order.confine, kind, 0, payload);
  }

  /** Orders the command's process, which installs the filter and waits. On `release` it execs, and on `exit` it dies. */
  fork(program: Program, filter: Uint8Array, hostFd = -1): void {
    this.hasForked = true;
    this.hostFd = hostFd;
    const filterSize = Buffer.alloc(8);
    filterSize.writeUInt32LE(filter.length);
    const nul = Buffer.alloc(1);
    const strings = [program.path, ...program.argv].flatMap((text) => [text, nul]);
    this.send(Order.fork, process.pid, hostFd, Buffer.concat([filterSize, filter, ...strings]));
  }

  /** Undoes any `fork`. */
  abandon(): void {
    if (!this.hasForked) return;
    this.awaitFork();
    this.send(Order.abandon, 0, 0, NOTHING);
    this.hasForked = false;
    this.commandPid = undefined;
  }

  /** The pid of the process that `fork` ordered, which is now the caller's to trace. */
  takeProcess(): number {
    this.hasStarted = true;
    return this.awaitFork();
  }

  private awaitFork(): number {
    while (this.commandPid === undefined && !this.gone) this.receive();
    if (this.commandPid === undefined) throw new Error('the launcher has gone');
    return this.commandPid;
  }

  release(): void {
    this.send(Order.release, this.hostFd, 0, NOTHING);
  }

  /** Gives the caller its answer. Unless this process stays, the launcher first waits for it to end. */
  exit(code: number | 'as-command', hasSurvivors = false): void {
    if (!hasSurvivors && !this.gone) this.onFree?.();
    const supervisorStays = hasSurvivors || this.onFree !== undefined;
    this.send(Order.exit, code === 'as-command' ? AS_COMMAND : code, Number(supervisorStays), NOTHING);
    this.gone = true;
  }

  /** Blocks for the next message, and notes what it says. */
  receive(): Message | undefined {
    const header = this.readExactly(HEADER_SIZE);
    const payload = header && this.readExactly(header.readUInt32LE(12));
    if (!header || !payload) {
      this.gone = true;
      return undefined;
    }
    const message = { type: header.readInt32LE(0), a: header.readInt32LE(4), b: header.readInt32LE(8), payload };
    if (message.type === Notice.reply) this.unreadReplies--;
    if (message.type === Notice.cancelled) this.cancelled = true;
    if (message.type === Notice.forked) this.commandPid = message.a;
    if (message.type === Notice.ended) this.commandStatus = message.a;
    return message;
  }

  private awaitReply(): Message {
    this.unreadReplies++;
    while (!this.gone) {
      const message = this.receive();
      if (message && this.unreadReplies === 0) return message;
    }
    throw new Error('the launcher has gone');
  }

  private send(type: number, a: number, b: number, payload: Buffer): void {
    if (this.gone) return;
    const frame = Buffer.concat([new Uint8Array(Int32Array.of(type, a, b, payload.length).buffer), payload]);
    for (let sent = 0; sent < frame.length && !this.gone; ) {
      const count = transfer(() => writeSync(this.socket, frame, sent));
      this.gone = count === 0;
      sent += count;
    }
  }

  private readExactly(size: number): Buffer | undefined {
    const bytes = Buffer.allocUnsafe(size);
    for (let done = 0; done < size; ) {
      const count = transfer(() => readSync(this.socket, bytes, done, size - done, null));
      if (count === 0) return undefined;
      done += count;
    }
    return bytes;
  }
}

/** The number of bytes moved, which is 0 when the peer has closed. */
function transfer(call: () => number): number {
  for (;;) {
    try {
      return call();
    } catch (error) {
      const { code } = error as NodeJS.ErrnoException;
      if (code === 'EPIPE' || code === 'ECONNRESET') return 0;
      if (code !== 'EINTR') throw error;
    }
  }
}
