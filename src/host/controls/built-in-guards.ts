import { levelOf } from '../../policy/compile.ts';
import type { Guard } from '../../policy/guards/guard.ts';
import { GUARDS } from '../../policy/guards/index.ts';
import type { GuardLevel, Policy } from '../../policy/policy.ts';

export interface BuiltInGuardStatus extends Pick<Guard, 'id' | 'reason' | 'instead' | 'stops' | 'spares'> {
  readonly level: GuardLevel;
  readonly defaultLevel: Guard['level'];
}

export function listBuiltInGuards(policy: Policy): BuiltInGuardStatus[] {
  return GUARDS.map((guard) => {
    const { id, level, reason, instead, stops, spares } = guard;
    return { id, level: levelOf(guard, policy), defaultLevel: level, reason, instead, stops, spares };
  });
}
