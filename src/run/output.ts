import type { Socket } from 'node:net';

const MAX_BYTES = 100 * 1024 * 1024;
/** How long a pipe that a background job holds open is still read after the command has ended. */
const LINGER_MILLISECONDS = 100;

/** One of the command's output streams, passed on as it comes and kept for the result. */
export class Output {
  private readonly chunks: Buffer[] = [];
  private readonly stream: Socket;
  private size = 0;

  constructor(stream: Socket, onChunk: (chunk: Buffer) => void) {
    this.stream = stream;
    stream.on('data', onChunk);
  }

  keep(chunk: Buffer): void {
    this.size += chunk.length;
    if (this.size > MAX_BYTES)
      throw new Error(`The command wrote more than ${MAX_BYTES} bytes; stream it with \`buffer: false\`.`);
    this.chunks.push(chunk);
  }

  /** A background job may go on writing: that is discarded, and does not keep this process alive. */
  async text(): Promise<string> {
    if (!this.stream.readableEnded) await this.linger();
    return Buffer.concat(this.chunks)
      .toString()
      .replace(/\r?\n$/, '');
  }

  private async linger(): Promise<void> {
    await new Promise<void>((resolve) => {
      // The loop may have been too busy to read before the timer fired.
      const timer = setTimeout(() => setImmediate(resolve), LINGER_MILLISECONDS);
      this.stream.once('end', () => resolve(clearTimeout(timer)));
    });
    this.stream.removeAllListeners('data').resume().unref();
  }
}
