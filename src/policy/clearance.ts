import type { Analysis, AnalyzeOptions, Invocation } from '../analysis/types.ts';
import { fitsWords } from '../programs/match.ts';
import { isKnown, type Word } from '../programs/word.ts';
import { decide, type Ruling } from './decide.ts';
import type { Policy } from './policy.ts';
import { type Reason, showInvocation } from './reason.ts';
import { sceneOf } from './scene.ts';

/** What a supervised run may do. Plain data: it crosses to the supervisor. */
export interface Clearance {
  readonly policy: Policy;
  readonly approved?: readonly Approval[];
  /** Every ask is answered yes, as by `--on-ask run`. */
  readonly runAsks?: boolean;
}

/** One objection to one invocation that has been answered before the run. */
export interface Approval {
  readonly id: string;
  readonly program: string;
  /** Missing when any arguments will do. */
  readonly args?: readonly Word[];
}

export interface Admission extends Ruling {
  /** The denials, or else the asks that no exec can settle. With none the command may start. */
  readonly obstacles: readonly Reason[];
  /** For the run, once a person has said yes to any obstacles. */
  readonly clearance: Clearance;
}

/** The decision before a supervised run. Its environment is known, so unlike `check` it takes an unset variable as unset. */
export function admit(analysis: Analysis, policy: Policy, options: AnalyzeOptions): Admission {
  const ruling = decide(policy, sceneOf(analysis, options));
  const obstacles = ruling.reasons.filter((reason) => reason.decision === ruling.decision && !reason.settledAtExec);
  const approved = obstacles.flatMap(({ id, invocation }) => {
    const subject = analysis.invocations[invocation ?? -1];
    return subject ? [approvalOf(id, subject)] : [];
  });
  if (policy.default === 'ask' || policy.default === 'deny') {
    // A rule that allowed the words as written still holds once they are expanded.
    const doubted = new Set(ruling.reasons.filter(({ id }) => id === 'default').map(({ command }) => command));
    const vouched = analysis.invocations.filter(
      (each) => each.origin === undefined && !doubted.has(showInvocation(each)),
    );
    approved.push(...vouched.map((invocation) => approvalOf('default', invocation)));
  }
  return { ...ruling, obstacles, clearance: { policy, approved } };
}

export function isApproved({ approved = [] }: Clearance, id: string, { program, argv }: Invocation): boolean {
  const actual = argv.slice(1);
  return approved.some(
    (approval) =>
      approval.id === id &&
      approval.program === program &&
      (!approval.args || !actual.every(isKnown) || fitsWords(approval.args, actual)),
  );
}

function approvalOf(id: string, { program, argv, implied }: Invocation): Approval {
  return { id, program, args: implied ? undefined : argv.slice(1) };
}
