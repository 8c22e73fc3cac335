import { type ActiveGuard, GuardDispatch } from './dispatch.ts';
import type { Guard } from './guards/guard.ts';
import { GUARDS } from './guards/index.ts';
import type { Host } from './host.ts';
import type { Decision, GuardLevel, Policy } from './policy.ts';
import { CompiledRule } from './rules/compiled-rule.ts';
import { CompiledPermissions } from './rules/permissions.ts';
import { validatePolicy } from './validate.ts';

export interface CompiledPolicy {
  readonly default: Decision;
  readonly allowRules: readonly CompiledRule[];
  readonly objectingRules: readonly CompiledRule[];
  readonly permissions: readonly CompiledPermissions[];
  readonly findingGuards: readonly ActiveGuard[];
  readonly host: Host | undefined;
  readonly dispatch: GuardDispatch;
}

const compiled = new WeakMap<Policy, CompiledPolicy>();

export function compile(policy: Policy): CompiledPolicy {
  let result = compiled.get(policy);
  if (!result) {
    result = compileAfresh(policy);
    compiled.set(policy, result);
  }
  return result;
}

/** The policy with one call's host. Its rules and guards are not compiled again. */
export function withHost(policy: Policy, host: Host): Policy {
  const hosted = { ...policy, host };
  compiled.set(hosted, { ...compile(policy), host });
  return hosted;
}

export function levelOf(guard: Guard, policy: Policy): GuardLevel {
  return policy.guards?.[guard.id] ?? guard.level;
}

function compileAfresh(policy: Policy): CompiledPolicy {
  validatePolicy(policy);
  const rules = policy.rules.map((rule) => new CompiledRule(rule));
  const active = GUARDS.flatMap((guard) => {
    const level = levelOf(guard, policy);
    return level === 'off' ? [] : [{ guard, level }];
  });
  return {
    default: policy.default,
    host: policy.host,
    allowRules: rules.filter(({ rule }) => rule.decision === 'allow'),
    objectingRules: rules.filter(({ rule }) => rule.decision !== 'allow'),
    permissions: (policy.permissions ?? []).map((list) => new CompiledPermissions(list)),
    findingGuards: active.filter(({ guard }) => guard.testFinding),
    dispatch: new GuardDispatch(active.filter(({ guard }) => guard.test)),
  };
}
