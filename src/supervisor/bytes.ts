/** Bytes held one to a character. Paths and arguments need not be UTF-8, and are compared in this form. */
export type Bytes = string;

const NOT_ASCII = /[\x80-\xff]/;

export function toText(bytes: Bytes): string {
  return NOT_ASCII.test(bytes) ? Buffer.from(bytes, 'latin1').toString() : bytes;
}
