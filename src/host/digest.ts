import { createRequire } from 'node:module';
import { sha256 } from '@noble/hashes/sha2.js';

/** Below this size, loading `node:crypto` takes longer than hashing in JavaScript. */
const NATIVE_FROM_BYTES = 64 * 1024;

/** SHA-256, in hex. */
export function digestOf(content: string | Uint8Array): string {
  const bytes = typeof content === 'string' ? Buffer.from(content) : content;
  if (bytes.length < NATIVE_FROM_BYTES) return Buffer.from(sha256(bytes)).toString('hex');
  return createRequire(import.meta.url)('node:crypto')
    .createHash('sha256')
    .update(bytes)
    .digest('hex');
}
