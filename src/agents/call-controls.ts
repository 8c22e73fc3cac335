import { resolve } from 'node:path';
import type { Environment } from '../analysis/types.ts';
import { type Attempt, claimPasses } from '../host/controls/passes.ts';
import { logDecision, withSubjects } from '../host/log/record.ts';
import { loadPolicy } from '../host/policy/load.ts';
import type { CheckResult } from '../policy/check.ts';
import { type Policy, stricter } from '../policy/policy.ts';
import type { RuntimeName } from '../programs/runtimes.ts';
import { pointToLog } from '../run/messages.ts';
import type { ToolCall, Verdict } from './adapter.ts';
import type { Action } from './tools.ts';

/** The user's controls over one hook call: its passes, its policies, and its one entry in the log. */
export class CallControls {
  /** What the entry will tell of. */
  readonly results: CheckResult[] = [];
  private subject: Attempt = { command: '', cwd: '' };
  private passed: readonly string[] = [];
  private readonly policies = new Map<string, Policy>();

  constructor(
    private readonly runtime: RuntimeName,
    private readonly env: Environment,
  ) {}

  /** A lone command is known by its text, as `guard-bash` will know it. Any other call is known by all its input. */
  async begin(call: ToolCall, actions: readonly Action[], cwd: string, isSupervised: boolean): Promise<void> {
    const [action] = actions;
    const isCommand = action !== undefined && 'source' in action && actions.length === 1;
    this.subject = isCommand
      ? { command: action.source, cwd: resolve(cwd, action.directory ?? '.') }
      : { command: [call.tool, JSON.stringify(call.input)], cwd };
    this.passed = await claimPasses(this.env, this.subject, isCommand && isSupervised ? 'hook-before-run' : 'hook');
  }

  async policyAt(cwd: string): Promise<Policy> {
    const { env, runtime, passed } = this;
    const policy = this.policies.get(cwd) ?? (await loadPolicy({ cwd, env, runtime, passed }));
    this.policies.set(cwd, policy);
    return policy;
  }

  /** Writes the entry, and returns the verdict with the entry's id on a refusal. */
  log(verdict: Verdict, outcome: 'judged' | 'failed'): Verdict {
    const { results } = this;
    const reasons = results.flatMap((result) => withSubjects(result.reasons, result.analysis));
    const id = logDecision({
      ...this.subject,
      env: this.env,
      source: this.runtime,
      stage: 'command',
      blocked: verdict.kind === 'deny' || verdict.kind === 'ask',
      decision: outcome === 'failed' ? 'deny' : results.map(({ decision }) => decision).reduce(stricter, 'allow'),
      invocations: results.flatMap(({ analysis }) => analysis.invocations),
      reasons: outcome === 'failed' ? [{ id: 'error', decision: 'deny' }] : reasons,
      waived: new Set([...this.policies.values()].flatMap(({ host }) => [...(host?.waived ?? [])])),
    });
    return verdict.kind === 'deny' ? { ...verdict, why: verdict.why + pointToLog(id) } : verdict;
  }
}
