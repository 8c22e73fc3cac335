import type { Guard } from './guards/guard.ts';
import { GUARDS } from './guards/index.ts';
import type { Host } from './host.ts';
import type { Decision, GuardLevel, Policy } from './policy.ts';
import { CompiledRule } from './rules/compiled-rule.ts';
import { CompiledPermissions } from './rules/permissions.ts';
import { validatePolicy } from './validate.ts';

export interface ActiveGuard {
  readonly guard: Guard;
  readonly level: Guard['level'];
}

export interface CompiledPolicy {
  readonly default: Decision;
  readonly allowRules: readonly CompiledRule[];
  readonly objectingRules: readonly CompiledRule[];
  readonly permissions: readonly CompiledPermissions[];
  readonly findingGuards: readonly ActiveGuard[];
  readonly host: Host | undefined;
  guardsFor(program: string): readonly ActiveGuard[];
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
    guardsFor: indexByProgram(active.filter(({ guard }) => guard.test)),
  };
}

function indexByProgram(entries: readonly ActiveGuard[]): CompiledPolicy['guardsFor'] {
  const general: ActiveGuard[] = [];
  const byProgram = new Map<string, ActiveGuard[]>();
  const guardsFor = (program: string): readonly ActiveGuard[] => byProgram.get(program) ?? general;
  for (const entry of entries) {
    const programs = entry.guard.programs?.split('|');
    if (!programs) for (const guards of [general, ...byProgram.values()]) guards.push(entry);
    for (const program of programs ?? []) byProgram.set(program, [...guardsFor(program), entry]);
  }
  return guardsFor;
}
