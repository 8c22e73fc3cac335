/** Bytes held one to a character. Paths and arguments need not be UTF-8, and are compared in this form. */
export type Bytes = string;

const NOT_ASCII = /[\x80-\xff]/;

export function toText(bytes: Bytes): string {
  return NOT_ASCII.test(bytes) ? toBuffer(bytes).toString() : bytes;
}

export function toBuffer(bytes: Bytes): Buffer {
  return Buffer.from(bytes, 'latin1');
}
