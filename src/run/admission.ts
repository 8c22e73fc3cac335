import type { Analysis, AnalyzeOptions } from '../analysis/types.ts';
import { type Admission, admit } from '../policy/clearance.ts';
import { type Policy, recommended } from '../policy/policy.ts';
import type { Reason } from '../policy/reason.ts';

/** What becomes of the asks that no exec can settle. A function puts them to a person. */
export type OnAsk = 'refuse' | 'run' | ((reasons: readonly Reason[]) => boolean);

export interface Terms {
  readonly policy?: Policy;
  readonly onAsk?: OnAsk;
}

/** Decides, and gets an answer to any asks. The command may start when no `obstacles` are left. */
export function seekAdmission(
  analysis: Analysis,
  { policy = recommended, onAsk = 'refuse' }: Terms,
  options: AnalyzeOptions,
): Admission {
  const admission = admit(analysis, policy, options);
  const { decision, obstacles, clearance } = admission;
  if (decision === 'deny' || onAsk === 'refuse') return admission;
  if (onAsk === 'run') return { ...admission, obstacles: [], clearance: { ...clearance, runAsks: true } };
  return obstacles.length > 0 && onAsk(obstacles) ? { ...admission, obstacles: [] } : admission;
}
