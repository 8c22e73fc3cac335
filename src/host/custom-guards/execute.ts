import type * as ChildProcess from 'node:child_process';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import type { Activation } from '../controls/trust.ts';
import { attempt } from '../regular-file.ts';

const MAX_OUTPUT_BYTES = 64 * 1024;

/** Runs a guard's program and returns what it printed. It throws how it failed, as a phrase that follows its name. */
export function execute(activation: Activation, directory: string, home: string, input: string): string {
  const { spawnSync }: typeof ChildProcess = createRequire(import.meta.url)('node:child_process');
  const options = {
    cwd: directory,
    // Python would otherwise change the bundle by running it.
    env: { PATH: activation.searchPath, HOME: home, LANG: 'C.UTF-8', PYTHONDONTWRITEBYTECODE: '1' },
    input,
    timeout: activation.timeoutMs,
    killSignal: 'SIGKILL',
    maxBuffer: MAX_OUTPUT_BYTES,
    detached: true,
  } as const;
  const { pid, error, status, signal, stdout } = spawnSync(join(directory, activation.run), options);
  const code = (error as NodeJS.ErrnoException | undefined)?.code;
  if (code === 'ETIMEDOUT' || code === 'ENOBUFS') attempt(() => process.kill(-pid, 'SIGKILL'));
  if (code === 'ETIMEDOUT') throw new Error(`took more than ${activation.timeoutMs} ms`);
  if (code === 'ENOBUFS') throw new Error(`printed more than ${MAX_OUTPUT_BYTES / 1024} KiB`);
  // A guard may answer without reading its input.
  if (code !== undefined && code !== 'EPIPE') throw new Error(`could not be started (${code})`);
  if (status !== 0) throw new Error(signal ? `was killed by ${signal}` : `exited with ${status}`);
  return stdout.toString();
}
