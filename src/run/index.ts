import type { Socket } from 'node:net';
import { createInterface } from 'node:readline';
import { HOST_FD, type LibraryRequest } from './library-protocol.ts';
import { type RunOptions, type RunResult, validate } from './options.ts';
import { Output } from './output.ts';
import type { RunRecord } from './records.ts';
import { startLauncher } from './start-launcher.ts';
import { Transcript } from './transcript.ts';

export { hostFileSystem } from '../host/file-system.ts';
export type { RunOptions, RunResult } from './options.ts';
export type { ExecRecord, Mode } from './records.ts';

/**
 * Runs Bash source under a supervisor in another process. It resolves however the command ends, and rejects only when
 * guard itself fails, in which case nothing ran unsupervised.
 */
export async function run(source: string, options: RunOptions = {}): Promise<RunResult> {
  validate(source, options);
  if (process.platform !== 'linux') throw new Error(`Supervision needs Linux, and this is ${process.platform}.`);
  const { signal, buffer = true } = options;
  const transcript = new Transcript(buffer);
  if (signal?.aborted) return transcript.result({ stdout: '', stderr: '' }, true);
  const request = JSON.stringify(requestFor(source, options));

  const launcher = await startLauncher(options);
  const exited = new Promise((resolve) => launcher.once('exit', resolve));
  const channel = launcher.stdio[HOST_FD] as Socket;
  const cancel = (): void => void channel.end();
  channel.write(`${request}\n`);
  signal?.addEventListener('abort', cancel);
  if (signal?.aborted) cancel();

  const failures: unknown[] = [];
  const guarded = (action: () => void): void => {
    try {
      if (failures.length === 0) action();
    } catch (error) {
      failures.push(error);
      cancel();
    }
  };
  const collect = (stream: unknown, onChunk: RunOptions['onStdout']): Output => {
    const output: Output = new Output(stream as Socket, (chunk) =>
      guarded(() => {
        if (buffer) output.keep(chunk);
        onChunk?.(chunk);
      }),
    );
    return output;
  };
  const outputs = [collect(launcher.stdout, options.onStdout), collect(launcher.stderr, options.onStderr)] as const;

  createInterface({ input: channel })
    .on('error', cancel)
    .on('line', (line) =>
      guarded(() => {
        const record: RunRecord = JSON.parse(line);
        transcript.add(record);
        if (record.type === 'exec') options.onExec?.(record);
      }),
    );

  await Promise.all([exited, new Promise((resolve) => channel.once('close', resolve))]);
  signal?.removeEventListener('abort', cancel);
  const wasAborted = signal?.aborted === true;
  const [stdout, stderr] = await Promise.all([outputs[0].text(), outputs[1].text()]);
  if (failures.length > 0) throw failures[0];
  return transcript.result({ stdout, stderr }, wasAborted);
}

function requestFor(source: string, options: RunOptions): LibraryRequest {
  const { analysis, policy, onAsk, approved, timeout, user, mode = 'enforce' } = options;
  const lock = options.strict ? 'strict' : undefined;
  const sandbox = options.sandbox ? { ...(options.sandbox === true ? {} : options.sandbox), enabled: true } : undefined;
  return { source, mode, lock, sandbox, user, timeout, analysis, policy, onAsk, approved };
}
