import type { Invocation } from '../analysis/types.ts';
import type { CompiledPolicy } from './compile.ts';
import type { ActiveGuard } from './dispatch.ts';
import type { Guard, Match, Scene } from './guards/guard.ts';
import type { Rule } from './policy.ts';
import { selfProtection } from './self-protection/index.ts';

/** A guard or rule that matches one invocation or finding, or may. */
export interface Objection {
  readonly id: string;
  readonly level: 'ask' | 'deny';
  readonly match: Exclude<Match, 'no'>;
  readonly message: string;
  readonly instead: string;
  readonly by: 'guard' | 'flow-guard' | 'rule' | 'default' | 'hole';
}

export const KEEP_TO_POLICY = 'do the job in a way that the policy permits';

/** Below an open program the ask-level guards are silent: nobody can be asked, and its author meant what it does. */
export function objectionsTo(
  invocation: Invocation,
  belowOpen: boolean,
  policy: CompiledPolicy,
  scene: Scene,
): Objection[] {
  const objections: Objection[] = [];
  if (!invocation.inert || invocation.files.some((file) => file.redirect)) {
    for (const active of policy.dispatch.guardsFor(invocation)) {
      if (belowOpen && (active.level === 'ask' || spares(active.guard, scene))) continue;
      const match = active.guard.test?.(invocation, scene) ?? 'no';
      if (match !== 'no') objections.push(guardObjection(active, match));
    }
  }
  for (const compiled of policy.objectingRules) {
    const match = compiled.match(invocation, scene);
    if (match !== 'no') objections.push(ruleObjection(compiled.rule, match));
  }
  if (policy.host) objections.push(...policy.host.objectionsTo(invocation, scene));
  for (const list of policy.permissions) {
    for (const { pattern, decision, match } of list.match(invocation, scene)) {
      if (decision !== 'allow') objections.push(ruleObjection({ decision, command: pattern }, match));
    }
  }
  objections.push(...selfProtection(invocation, scene, policy.host));
  return objections;
}

function spares({ sparesStartUp, sparesPackages }: Guard, { isStartUp, isPackage }: Scene): boolean {
  return Boolean((isStartUp && sparesStartUp) || (isPackage && sparesPackages));
}

export function guardObjection({ guard, level }: ActiveGuard, match: Objection['match']): Objection {
  const { id, reason: message, instead } = guard;
  return { id, level, match, message, instead, by: guard.overFlows ? 'flow-guard' : 'guard' };
}

function ruleObjection(rule: Rule, match: Objection['match']): Objection {
  const level = rule.decision === 'deny' ? 'deny' : 'ask';
  const {
    id = `${level}(${describeConditions(rule)})`,
    reason = "matches one of the policy's rules",
    instead = KEEP_TO_POLICY,
  } = rule;
  return { id, level, match, message: reason, instead, by: 'rule' };
}

function describeConditions(rule: Rule): string {
  const lists = (['options', 'args', 'reads', 'writes', 'effects'] as const).map(
    (key) => rule[key] && `${key} ${rule[key].join(' ')}`,
  );
  return [rule.command, ...lists].filter(Boolean).join('; ');
}
