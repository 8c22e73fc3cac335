import { analyze } from '../analysis/analyze.ts';
import type { Analysis, AnalyzeOptions } from '../analysis/types.ts';
import { decide, type Ruling } from './decide.ts';
import { type Policy, recommended, stricter } from './policy.ts';
import { sceneOf } from './scene.ts';

export interface CheckResult extends Ruling {
  readonly analysis: Analysis;
}

/** Decides on a command without running it. */
export function check(source: string, policy: Policy = recommended, given: AnalyzeOptions = {}): CheckResult {
  const options = given.env ? given : withSymbolicHome(given);
  const analysis = analyze(source, options);
  const ruling = decide(policy, sceneOf(analysis, options));
  if (options.partialEnv || analysis.unsetVariables.length === 0 || ruling.decision === 'deny')
    return resultOf(ruling, analysis);

  // The shell that will run it may have variables that this environment lacks.
  const doubtful = analyze(source, { ...options, partialEnv: true });
  const other = decide(policy, sceneOf(doubtful, options));
  const isStricter = stricter(ruling.decision, other.decision) !== ruling.decision;
  return isStricter ? resultOf(other, doubtful) : resultOf(ruling, analysis);
}

function resultOf({ decision, reasons }: Ruling, analysis: Analysis): CheckResult {
  return { decision, reasons, analysis };
}

/** Without an environment `~` and `$PWD` still name the home and the project, though not where those are. */
function withSymbolicHome(options: AnalyzeOptions): AnalyzeOptions {
  return { ...options, env: { HOME: '~', PWD: options.cwd ?? '.' }, partialEnv: true };
}
