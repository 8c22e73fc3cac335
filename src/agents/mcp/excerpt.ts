/** The start and the end of a stream, in bounded memory however long it runs. */
export class Excerpt {
  private head = Buffer.alloc(0);
  private tail = Buffer.alloc(0);
  private length = 0;

  /** `half` is the number of bytes kept at each end. */
  constructor(private readonly half: number) {}

  add(chunk: Uint8Array): void {
    this.length += chunk.length;
    const room = this.half - this.head.length;
    if (room > 0) this.head = Buffer.concat([this.head, chunk.subarray(0, room)]);
    this.tail = Buffer.concat([this.tail, chunk.subarray(room).subarray(-this.half)]).subarray(-this.half);
  }

  get isTruncated(): boolean {
    return this.length > this.half * 2;
  }

  toString(): string {
    if (!this.isTruncated) return Buffer.concat([this.head, this.tail]).toString();
    // A character that a cut has split is dropped.
    const [head, tail] = [String(this.head).replace(/\ufffd$/, ''), String(this.tail).replace(/^\ufffd{1,3}/, '')];
    return `${head}\n[… ${this.length - this.half * 2} bytes left out …]\n${tail}`;
  }
}
