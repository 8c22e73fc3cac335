import { tmpdir } from 'node:os';
import { resolve } from 'node:path';

let directory: string | undefined;
let hasRun = false;

/**
 * The launcher's argument that names where this process's own warm supervisors listen. They are not its children, hold
 * none of its descriptors, and leave when it does. A program that runs a single command gets none.
 */
export function privateServer(): string[] {
  const isRepeated = hasRun;
  hasRun = true;
  if (!isRepeated || process.env.GUARD_SERVER === 'off') return [];
  directory ??= resolve(tmpdir(), `guard-${crypto.randomUUID()}`);
  return [directory];
}
