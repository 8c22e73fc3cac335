import { resolve } from 'node:path';
import { LIMITS } from '../../analysis/limits.ts';
import type { Environment } from '../../analysis/types.ts';
import { readStart, statOf } from '../../host/regular-file.ts';
import type { Launcher } from '../../supervisor/launcher.ts';
import { asSeenBy } from '../../supervisor/own-paths.ts';

/** The text of a script that Bash is to open. It is empty when Bash will find none, and say so itself. */
export function readScript(launcher: Launcher, name: string, cwd: string, env: Environment): string {
  // A bare name that is not here is looked for on PATH.
  const directories = name.includes('/') ? [''] : ['', ...(env.PATH?.split(':') ?? [])];
  for (const directory of directories) {
    const path = asSeenBy(launcher.pid, resolve(cwd, directory, name));
    const stats = statOf(path);
    if (!stats || stats.isDirectory()) continue;
    if (stats.isFile()) {
      checkLength(stats.size);
      return readStart(path, stats.size)?.toString() ?? '';
    }
    const descriptor = new RegExp(`^/proc/${launcher.pid}/fd/(\\d+)$`).exec(path)?.[1];
    if (descriptor !== undefined) return peekAtInput(launcher, Number(descriptor));
    if (path === '/dev/null') return '';
    throw new Error(`${name} is not a regular file, so it cannot be read ahead of Bash; redirect it to standard input`);
  }
  return '';
}

/** All that is left on one of the caller's descriptors, which then still has it for Bash to read. */
export function peekAtInput(launcher: Launcher, descriptor: number): string {
  const chunks: Buffer[] = [];
  let length = 0;
  for (let chunk = launcher.read(descriptor); chunk?.length; chunk = launcher.read(descriptor)) {
    chunks.push(chunk);
    length += chunk.length;
    checkLength(length);
  }
  const bytes = Buffer.concat(chunks);
  if (length > 0) launcher.unread(descriptor, bytes);
  return bytes.toString();
}

function checkLength(length: number): void {
  if (length > LIMITS.sourceLength)
    throw new Error(`the script is longer than ${LIMITS.sourceLength} bytes, which is the most that guard analyses`);
}
