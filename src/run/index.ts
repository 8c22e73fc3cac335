import type { Socket } from 'node:net';
import { constants } from 'node:os';
import { createInterface } from 'node:readline';
import { HOST_FD, type LibraryRequest } from './library-protocol.ts';
import { type RunOptions, type RunResult, validate } from './options.ts';
import { Output } from './output.ts';
import type { EndRecord, ExecRecord, RunRecord } from './records.ts';
import { startLauncher } from './start-launcher.ts';

export { hostFileSystem } from '../host/file-system.ts';
export type { RunOptions, RunResult } from './options.ts';
export type { ExecRecord, Mode } from './records.ts';

const ABORTED: RunResult = {
  exitCode: null,
  signal: 'SIGKILL',
  stdout: '',
  stderr: '',
  obstacles: [],
  execs: [],
  refused: 0,
  notices: [],
  timedOut: false,
  aborted: true,
};

/**
 * Runs Bash source under a supervisor in another process. It resolves however the command ends, and rejects only when
 * guard itself fails, in which case nothing ran unsupervised.
 */
export async function run(source: string, options: RunOptions = {}): Promise<RunResult> {
  validate(source, options);
  if (process.platform !== 'linux') throw new Error(`Supervision needs Linux, and this is ${process.platform}.`);
  const { analysis, policy, onAsk, approved, timeout, signal, mode = 'enforce', buffer = true } = options;
  if (signal?.aborted) return ABORTED;
  const lock = options.strict ? 'strict' : undefined;
  const sandbox = options.sandbox ? { ...(options.sandbox === true ? {} : options.sandbox), enabled: true } : undefined;
  const request = JSON.stringify({
    source,
    mode,
    lock,
    sandbox,
    user: options.user,
    timeout,
    analysis,
    policy,
    onAsk,
    approved,
  } satisfies LibraryRequest);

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

  const execs: ExecRecord[] = [];
  const notices: string[] = [];
  let obstacles: RunResult['obstacles'] = [];
  let logId: string | undefined;
  let end: EndRecord | undefined;
  createInterface({ input: channel })
    .on('error', cancel)
    .on('line', (line) =>
      guarded(() => {
        const record: RunRecord = JSON.parse(line);
        if (record.type === 'start') ({ obstacles, logId } = record);
        if (record.type === 'end') end = record;
        if (record.type === 'notice') notices.push(record.message);
        if (record.type !== 'exec') return;
        if (buffer) execs.push(record);
        options.onExec?.(record);
      }),
    );

  await Promise.all([exited, new Promise((resolve) => channel.once('close', resolve))]);
  signal?.removeEventListener('abort', cancel);
  const aborted = signal?.aborted === true && end?.exitCode == null;
  const [stdout, stderr] = await Promise.all([outputs[0].text(), outputs[1].text()]);
  if (failures.length > 0) throw failures[0];
  if (aborted) return { ...ABORTED, stdout, stderr, execs, notices, refused: end?.refused ?? 0 };
  if (!end)
    throw new Error(/^guard: (?!.*\nguard: ).*/ms.exec(stderr)?.[0] ?? 'guard failed, and nothing ran unsupervised.');
  const { exitCode, refused, timedOut = false } = end;
  return {
    exitCode,
    signal: nameOf(end.signal),
    stdout,
    stderr,
    obstacles,
    logId,
    execs,
    refused,
    notices,
    timedOut,
    aborted,
  };
}

function nameOf(signal: number | undefined): string | null {
  if (signal === undefined) return null;
  return Object.entries(constants.signals).find(([, number]) => number === signal)?.[0] ?? `SIG${signal}`;
}
