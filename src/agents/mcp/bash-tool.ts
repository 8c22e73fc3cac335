import type { CallToolResult, McpServer } from '@modelcontextprotocol/server';
import * as z from 'zod';
import { type RunOptions, run } from '../../run/index.ts';
import { describeObstacle, describeRefusal, pointToLog } from '../../run/messages.ts';
import { takeApproval } from '../approvals.ts';
import { Excerpt } from './excerpt.ts';
import { COMMAND_FIELDS, type ServerSetting, settingOfCall } from './setting.ts';

const DEFAULT_TIMEOUT_MS = 120_000;
const MAX_TIMEOUT_MS = 3_600_000;
const BYTES_KEPT_AT_EACH_END = 8000;
const MAX_REFUSALS_SHOWN = 10;

const DESCRIPTION = `Runs a Bash command, and returns its output and exit code.

Each call is a new, non-interactive Bash with empty standard input. Variables, functions and cd do not carry over.
Working directory: the server's, or cwd.
Timeout: ${DEFAULT_TIMEOUT_MS} ms, or timeout (at most ${MAX_TIMEOUT_MS}). The command and all it started are then killed.
Output: of a longer stdout or stderr, the first and the last ${BYTES_KEPT_AT_EACH_END} bytes are returned. To see more, redirect it to a file and read that in parts.
Background: a job started with & outlives the call. Redirect its output to a file.
Quoting: put double quotes around paths with spaces. Chain dependent commands with &&.

Write out the programs that are to run: one whose name or code is computed at run time, as by eval or a pipe into a shell, may be refused. A refusal is a line starting with "guard:" that says why, and what to do instead.`;

const INPUT = z.strictObject({
  ...COMMAND_FIELDS,
  timeout: z.number().positive().max(MAX_TIMEOUT_MS).optional().describe('In milliseconds.'),
});

interface Outcome {
  readonly exitCode: number | null;
  readonly signal: string | null;
  readonly stdout: string;
  readonly stderr: string;
  readonly truncated: boolean;
  readonly timedOut: boolean;
  /** Why the command, or some of its execs, were refused. */
  readonly refusals: readonly string[];
  readonly notices: readonly string[];
}

export function addBashTool(server: McpServer, setting: ServerSetting): void {
  server.registerTool('bash', { description: DESCRIPTION, inputSchema: INPUT }, async (input, { mcpReq }) => {
    const { command, cwd, timeout = DEFAULT_TIMEOUT_MS } = input;
    const options = await settingOfCall(setting, cwd);
    return resultOf(await runCommand(command, options, timeout, mcpReq.signal), timeout);
  });
}

async function runCommand(
  command: string,
  setting: Awaited<ReturnType<typeof settingOfCall>>,
  timeout: number,
  cancellation: AbortSignal,
): Promise<Outcome> {
  const { env } = setting;
  const [stdout, stderr] = [new Excerpt(BYTES_KEPT_AT_EACH_END), new Excerpt(BYTES_KEPT_AT_EACH_END)];
  const refusals = new Map<string, string | undefined>();
  const refuse = (line: string, logId: string | undefined): void => {
    if (refusals.size < MAX_REFUSALS_SHOWN) refusals.set(line, logId);
  };
  // The run's own timeout would go on to kill the background jobs of a command that ended in time.
  const stop = new AbortController();
  const timer = setTimeout(() => stop.abort(), timeout);
  const options: RunOptions = {
    ...setting,
    signal: AbortSignal.any([stop.signal, cancellation]),
    buffer: false,
    onStdout: (chunk) => stdout.add(chunk),
    onStderr: (chunk) => stderr.add(chunk),
    onExec: ({ argv, refusal, logId }) => refusal && refuse(describeRefusal(argv, refusal, env), logId),
  };
  try {
    let result = await run(command, options);
    const { obstacles } = result;
    if (obstacles.length > 0 && takeApproval(command, obstacles, env, process.pid))
      result = await run(command, { ...options, approved: obstacles });
    for (const obstacle of result.obstacles) refuse(describeObstacle(obstacle, env), result.logId);
    return {
      exitCode: result.exitCode,
      signal: result.signal,
      stdout: String(stdout),
      stderr: String(stderr),
      truncated: stdout.isTruncated || stderr.isTruncated,
      timedOut: result.aborted && stop.signal.aborted,
      refusals: [...refusals].map(([line, logId]) => line + pointToLog(logId)),
      notices: result.notices,
    };
  } catch (error) {
    // With nothing buffered, the cause that guard gave is only here.
    throw new Error([(error as Error).message, String(stderr)].join('\n').trim());
  } finally {
    clearTimeout(timer);
  }
}

function resultOf(outcome: Outcome, timeout: number): CallToolResult {
  const { exitCode, signal, stdout, stderr, timedOut, refusals, notices } = outcome;
  const ending = timedOut ? `killed after ${timeout} ms` : signal ? `killed by ${signal}` : `exit code ${exitCode}`;
  const parts = [stdout, stderr && `[stderr]\n${stderr}`, ...[...refusals, ...notices].map((line) => `guard: ${line}`)];
  const text = [...parts.filter(Boolean).map((part) => part.replace(/\n$/, '')), `[${ending}]`].join('\n');
  return {
    content: [{ type: 'text', text }],
    structuredContent: { ...outcome },
    isError: timedOut || refusals.length > 0,
  };
}
