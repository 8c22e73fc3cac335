import { type ChildProcess, spawn } from 'node:child_process';
import { existsSync } from 'node:fs';
import { pipeline, Readable, type Writable } from 'node:stream';
import { fileURLToPath } from 'node:url';
import type { RunOptions } from './options.ts';
import { privateServer } from './private-server.ts';

/** Starts the launcher for one run, with sockets for its output and for `HOST_FD`. */
export async function startLauncher({ cwd, env, input }: RunOptions): Promise<ChildProcess> {
  const launcher = spawn(
    fileURLToPath(new URL('../../dist/bin/guard', import.meta.url)),
    [`--node=${process.execPath}`, 'library', ...privateServer()],
    { cwd, env, stdio: [input === undefined ? 'ignore' : 'pipe', 'pipe', 'pipe', 'pipe'] },
  );
  if (launcher.pid === undefined) {
    const cause = await new Promise<Error>((resolve) => launcher.once('error', resolve));
    // For a missing directory Node blames the program.
    const why = cwd !== undefined && !existsSync(cwd) ? 'there is no such directory' : cause.message;
    throw new Error(`Cannot start the command in ${cwd ?? 'this directory'}: ${why}`, { cause });
  }
  if (input !== undefined) {
    const source = typeof input === 'string' || input instanceof Uint8Array ? Readable.from([input]) : input;
    // A command need not read its input, so a broken pipe is no failure.
    pipeline(source, launcher.stdin as Writable, () => {});
  }
  return launcher;
}
