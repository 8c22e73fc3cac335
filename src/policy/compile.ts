import { Recent } from '../programs/recent.ts';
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

type CompiledGuards = Pick<CompiledPolicy, 'findingGuards' | 'dispatch'>;

const compiled = new WeakMap<Policy, CompiledPolicy>();
/** Most policies change no level, and so share the tables that the start-up snapshot has filled. */
const guardsByLevels = new Recent<CompiledGuards>(8);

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
  return {
    default: policy.default,
    host: policy.host,
    allowRules: rules.filter(({ rule }) => rule.decision === 'allow'),
    objectingRules: rules.filter(({ rule }) => rule.decision !== 'allow'),
    permissions: (policy.permissions ?? []).map((list) => new CompiledPermissions(list)),
    ...guardsByLevels.get(GUARDS.map((guard) => levelOf(guard, policy)).join(), () => compileGuards(policy)),
  };
}

function compileGuards(policy: Policy): CompiledGuards {
  const active = GUARDS.flatMap((guard) => {
    const level = levelOf(guard, policy);
    return level === 'off' ? [] : [{ guard, level }];
  });
  return {
    findingGuards: active.filter(({ guard }) => guard.testFinding),
    dispatch: new GuardDispatch(active.filter(({ guard }) => guard.test)),
  };
}
