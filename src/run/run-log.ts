import { analyzeArgv } from '../analysis/analyze.ts';
import type { Analysis, Environment } from '../analysis/types.ts';
import type { Attempt } from '../host/controls/passes.ts';
import { hostFileSystem } from '../host/file-system.ts';
import { logDecision } from '../host/log/record.ts';
import { attempt } from '../host/regular-file.ts';
import type { Admission } from '../policy/clearance.ts';
import type { Policy } from '../policy/policy.ts';
import type { ExecRecord } from './records.ts';

/** Puts one run's decision and refusals in the log. Each method returns the id of its entry, if that was kept. */
export class RunLog {
  constructor(private readonly run: Attempt & { readonly env: Environment; readonly policy: Policy | undefined }) {}

  admission({ decision, reasons, obstacles }: Admission, { invocations }: Analysis): string | undefined {
    const blocked = obstacles.length > 0;
    return logDecision({ ...this.run, source: 'run', stage: 'command', decision, blocked, reasons, invocations });
  }

  refusal({ argv, path, cwd }: ExecRecord, id: string): string | undefined {
    const analysis = attempt(() => analyzeArgv({ argv, path }, { cwd, fs: hostFileSystem() }));
    return logDecision({
      ...this.run,
      source: 'run',
      stage: 'exec',
      decision: 'deny',
      blocked: true,
      reasons: [{ id, decision: 'deny', invocation: 0 }],
      invocations: analysis?.invocations.slice(0, 1) ?? [],
    });
  }
}
