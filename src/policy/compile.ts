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

const compiled = new WeakMap<Policy, CompiledPolicy>();

export function compile(policy: Policy): CompiledPolicy {
  let result = compiled.get(policy);
  if (!result) {
    result = new CompiledPolicy(policy);
    compiled.set(policy, result);
  }
  return result;
}

export function levelOf(guard: Guard, policy: Policy): GuardLevel {
  return policy.guards?.[guard.id] ?? guard.level;
}

export class CompiledPolicy {
  readonly default: Decision;
  readonly allowRules: readonly CompiledRule[];
  readonly objectingRules: readonly CompiledRule[];
  readonly permissions: readonly CompiledPermissions[];
  readonly findingGuards: readonly ActiveGuard[];
  readonly host: Host | undefined;
  private readonly generalGuards: ActiveGuard[] = [];
  private readonly guardsByProgram = new Map<string, ActiveGuard[]>();

  constructor(policy: Policy) {
    validatePolicy(policy);
    const rules = policy.rules.map((rule) => new CompiledRule(rule));
    this.default = policy.default;
    this.host = policy.host;
    this.allowRules = rules.filter(({ rule }) => rule.decision === 'allow');
    this.objectingRules = rules.filter(({ rule }) => rule.decision !== 'allow');
    this.permissions = (policy.permissions ?? []).map((list) => new CompiledPermissions(list));

    const active = GUARDS.flatMap((guard) => {
      const level = levelOf(guard, policy);
      return level === 'off' ? [] : [{ guard, level }];
    });
    this.findingGuards = active.filter(({ guard }) => guard.testFinding);
    for (const entry of active) if (entry.guard.test) this.index(entry);
  }

  guardsFor(program: string): readonly ActiveGuard[] {
    return this.guardsByProgram.get(program) ?? this.generalGuards;
  }

  private index(entry: ActiveGuard): void {
    const programs = entry.guard.programs?.split('|');
    if (!programs) for (const guards of [this.generalGuards, ...this.guardsByProgram.values()]) guards.push(entry);
    for (const program of programs ?? []) this.guardsByProgram.set(program, [...this.guardsFor(program), entry]);
  }
}
