import { hostFileSystem } from '../host/file-system.ts';
import { loadPolicy } from '../host/policy/load.ts';
import { type CheckResult, check } from '../policy/check.ts';
import type { Policy } from '../policy/policy.ts';
import { ExitCode } from '../run/exit-codes.ts';
import { parseRequest, readLines } from './batch-input.ts';
import type { Caller } from './command.ts';

export function resultAsJson({ decision, reasons, analysis }: CheckResult): string {
  return `${JSON.stringify({ decision, reasons, findings: analysis.findings })}\n`;
}

/** Answers each line as soon as it has come, so that a caller may wait for one answer before sending the next. */
export async function checkBatch(caller: Caller, file: string | undefined): Promise<number> {
  const { env } = caller;
  const policies = new Map<string, Policy>([[caller.cwd, await loadPolicy({ cwd: caller.cwd, env, file })]]);
  let exitCode = 0;
  for (const { number, line } of readLines(caller)) {
    try {
      const request = parseRequest(line);
      const cwd = request.cwd ? caller.resolve(request.cwd) : caller.cwd;
      const policy = policies.get(cwd) ?? (await loadPolicy({ cwd, env, file }));
      policies.set(cwd, policy);
      caller.out(resultAsJson(check(request.command, policy, { cwd, env, fs: hostFileSystem() })));
    } catch (error) {
      caller.out(errorAsJson(`line ${number}: ${(error as Error).message}`));
      exitCode = ExitCode.usage;
    }
  }
  return exitCode;
}

/** It has the shape of an answer, so that a caller who looks only at the decision stays careful. */
function errorAsJson(message: string): string {
  return `${JSON.stringify({ decision: 'ask', reasons: [{ id: 'error', message }], findings: [], error: message })}\n`;
}
