import { analyzeArgv } from '../analysis/analyze.ts';
import type { Analysis, Environment } from '../analysis/types.ts';
import type { Attempt } from '../host/controls/passes.ts';
import { hostFileSystem } from '../host/file-system.ts';
import { type Decided, logDecision, withSubjects } from '../host/log/record.ts';
import { attempt } from '../host/regular-file.ts';
import type { Admission } from '../policy/clearance.ts';
import type { Host } from '../policy/host.ts';
import type { ExecRecord } from './records.ts';

/** Puts one run's decision and refusals in the log. Each method returns the id of its entry, if that was kept. */
export class RunLog {
  constructor(
    private readonly subject: Attempt,
    private readonly env: Environment,
    /** Missing under a policy of the library's caller, whose runs are not logged. */
    private readonly host: Host | undefined,
  ) {}

  admission({ decision, reasons, obstacles }: Admission, analysis: Analysis): string | undefined {
    const { invocations } = analysis;
    const blocked = obstacles.length > 0;
    return this.log({ stage: 'command', decision, blocked, invocations, reasons: withSubjects(reasons, analysis) });
  }

  refusal({ argv, path, cwd }: ExecRecord, id: string): string | undefined {
    const subject = attempt(() => analyzeArgv({ argv, path }, { cwd, fs: hostFileSystem() }))?.invocations[0];
    const reasons = [{ id, decision: 'deny', subject } as const];
    return this.log({ stage: 'exec', decision: 'deny', blocked: true, invocations: subject ? [subject] : [], reasons });
  }

  private log(what: Pick<Decided, 'stage' | 'decision' | 'blocked' | 'invocations' | 'reasons'>): string | undefined {
    const { subject, env, host } = this;
    return host && logDecision({ ...subject, ...what, env, source: 'run', waived: host.waived });
  }
}
