import type { Finding, FindingKind, Invocation } from '../analysis/types.ts';
import { isKnown } from '../programs/word.ts';
import { type CompiledPolicy, compile } from './compile.ts';
import type { Scene } from './guards/guard.ts';
import { guardObjection, KEEP_TO_POLICY, type Objection, objectionsTo } from './objections.ts';
import { type Decision, type Policy, stricter } from './policy.ts';
import { type Reason, shorten, showInvocation } from './reason.ts';
import { inStartUp } from './scene.ts';
import { isVouchedFor } from './vouch.ts';

export interface Ruling {
  readonly decision: Decision;
  /** Denials first. Empty for `allow` and `delegate`. */
  readonly reasons: readonly Reason[];
}

/** What one invocation or finding adds to the decision. */
export interface Assessment {
  readonly objections: readonly Objection[];
  /** Nothing vouches for it, and the policy leaves it to others. */
  readonly delegated: boolean;
}

/** Holes that hide more than execs, so that supervision cannot make up for them. */
const BEYOND_EXECS: readonly FindingKind[] = ['limit', 'fork-bomb'];

/** The decision on a whole command, before it runs. */
export function decide(policy: Policy, scene: Scene): Ruling {
  const compiled = compile(policy);
  const reasons: Reason[] = [];
  let decision: Decision = 'allow';
  const startUpLength = scene.analysis.startUp?.length ?? 0;
  const startUpScene = startUpLength > 0 ? inStartUp(scene) : scene;
  for (const invocation of scene.analysis.invocations) {
    const where = invocation.id < startUpLength ? startUpScene : scene;
    const { objections, delegated } = assess(invocation, invocation.origin !== undefined, compiled, where);
    if (delegated) decision = 'delegate';
    for (const objection of objections) {
      if (matters(objection, invocation)) reasons.push(invocationReason(objection, invocation));
      else decision = 'delegate';
    }
  }
  for (const finding of scene.analysis.findings) {
    decision = 'delegate';
    for (const objection of assessFinding(finding, finding.origin !== undefined, compiled, scene)) {
      reasons.push(findingReason(objection, finding, scene));
    }
  }
  return conclude(decision, reasons);
}

/** The strictest of a decision and some reasons, each reason told once. */
function conclude(floor: Decision, reasons: readonly Reason[]): Ruling {
  if (reasons.length === 0) return { decision: floor, reasons };
  const unique = [...new Map(reasons.map((reason) => [keyOf(reason), reason])).values()];
  return {
    decision: unique.reduce((decision, reason) => stricter(decision, reason.decision), floor),
    reasons: unique.sort((a, b) => Number(b.decision === 'deny') - Number(a.decision === 'deny')),
  };
}

/** The one judgement of an invocation, before the run and at its exec. The default stops at an open program. */
export function assess(invocation: Invocation, belowOpen: boolean, policy: CompiledPolicy, scene: Scene): Assessment {
  const assessment = weigh(invocation, belowOpen, policy, scene);
  if (assessment.objections.length === 0) return assessment;
  return { objections: unlessWaived(assessment.objections, policy), delegated: true };
}

function weigh(invocation: Invocation, belowOpen: boolean, policy: CompiledPolicy, scene: Scene): Assessment {
  const objections = objectionsTo(invocation, belowOpen, policy, scene);
  const level = policy.default;
  if (level === 'allow') return { objections, delegated: false };
  // At an exec only objections count, and the default raises none here.
  if (scene.atExec && (level === 'delegate' || belowOpen)) return { objections, delegated: true };
  const vouched = isVouchedFor(invocation, policy, scene);
  if (vouched === 'yes') return { objections, delegated: false };
  const hasOwnRule = objections.some(({ by, match }) => by === 'rule' && match === 'yes');
  if (level === 'delegate' || belowOpen || hasOwnRule) return { objections, delegated: true };
  const match = vouched === 'maybe' || invocation.kind === 'hole' ? 'maybe' : 'yes';
  const message = `is allowed by no rule, and the policy's default is ${level}`;
  return {
    objections: [...objections, { id: 'default', level, match, message, instead: KEEP_TO_POLICY, by: 'default' }],
    delegated: true,
  };
}

export function assessFinding(finding: Finding, belowOpen: boolean, policy: CompiledPolicy, scene: Scene): Objection[] {
  const objections = policy.findingGuards.flatMap((active) => {
    const match = active.guard.testFinding?.(finding, scene) ?? 'no';
    const applies = belowOpen ? match === 'yes' && active.level === 'deny' : match !== 'no';
    return applies && match !== 'no' ? [guardObjection(active, match)] : [];
  });
  if (belowOpen || objections.length > 0) return unlessWaived(objections, policy);
  const instead = 'write out the commands that are to run';
  const { kind: id, message } = finding;
  return unlessWaived([{ id, level: 'ask', match: 'maybe', message, instead, by: 'hole' }], policy);
}

function unlessWaived(objections: readonly Objection[], { host }: CompiledPolicy): Objection[] {
  return objections.filter(({ id }) => !host?.isWaived(id));
}

/** What a script only may do is left to its execs. */
function matters({ match, level }: Objection, { origin, reach }: Invocation): boolean {
  if (origin === undefined) return true;
  return match === 'yes' && (reach === 'always' || (reach === 'maybe' && level === 'deny'));
}

function invocationReason(objection: Objection, invocation: Invocation): Reason {
  const { id, span, origin, reach } = invocation;
  const conditional = origin !== undefined && reach !== 'always';
  const settledAtExec = conditional
    ? invocation.parent !== undefined || isShownByExec(objection, invocation)
    : objection.match === 'maybe' && isShownByExec(objection, invocation) && hasUnknownArguments(invocation);
  return {
    ...describe(objection, conditional ? 'if that branch is taken' : undefined),
    command: showInvocation(invocation),
    span,
    settledAtExec,
    invocation: id,
    origin,
  };
}

function findingReason(objection: Objection, finding: Finding, { analysis }: Scene): Reason {
  const { span, origin, remote, kind } = finding;
  return {
    ...describe(objection),
    command: shorten(analysis.source.slice(span.start, span.end)),
    span,
    settledAtExec: objection.match === 'maybe' && !remote && !BEYOND_EXECS.includes(kind),
    origin,
  };
}

function describe(objection: Objection, condition?: string): Pick<Reason, 'id' | 'decision' | 'message' | 'instead'> {
  const { id, level, match, message, instead, by } = objection;
  const doubt = condition ?? (match === 'maybe' && by !== 'hole' ? 'depending on what is not known yet' : undefined);
  return { id, decision: doubt ? 'ask' : level, message: doubt ? `${message}, ${doubt}` : message, instead };
}

/** No exec shows a builtin, a redirection, a remote command, a flow or what inline code does to files. */
function isShownByExec({ by }: Objection, { kind, remote, files, scope }: Invocation): boolean {
  if (kind === 'builtin' || kind === 'redirect' || remote || by === 'flow-guard') return false;
  return !files.some((file) => !isKnown(file.resolved) && (file.redirect || scope === 'inline'));
}

function hasUnknownArguments({ argv, cwd }: Invocation): boolean {
  return !isKnown(cwd) || !argv.every(isKnown);
}

function keyOf({ id, decision, command, span, settledAtExec }: Reason): string {
  return `${id}\0${decision}\0${span.start}\0${settledAtExec}\0${command}`;
}
