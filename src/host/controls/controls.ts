import type { Environment, Invocation } from '../../analysis/types.ts';
import { withHost } from '../../policy/compile.ts';
import type { Scene } from '../../policy/guards/guard.ts';
import type { Host } from '../../policy/host.ts';
import type { Objection } from '../../policy/objections.ts';
import type { Policy } from '../../policy/policy.ts';
import { PERMANENT_PROTECTION, SELF_PROTECTION } from '../../policy/self-protection/ids.ts';
import { CustomGuard } from '../custom-guards/custom-guard.ts';
import { installationPaths } from './installation.ts';
import { currentNap } from './nap.ts';
import { type Attempt, claimPasses } from './passes.ts';
import { readTrust } from './trust.ts';

export interface ControlSetting {
  readonly cwd: string;
  readonly env: Environment;
  /** The runtime whose hook is calling. */
  readonly runtime?: string;
  readonly warnings?: readonly string[];
  /** The ids that this command's passes set aside. */
  readonly passed?: readonly string[];
  /** An outer guard supervises the run. It consults the custom guards, and would not let this one start them. */
  readonly isNested?: boolean;
}

/** What the person has set up, for one call: custom guards, a nap, and passes. */
export class Controls implements Host {
  readonly waived = new Set<string>();
  readonly node = process.execPath;
  readonly ownPaths: readonly string[];
  readonly runtime: string | undefined;
  readonly warnings: readonly string[];
  private readonly customGuards: readonly CustomGuard[];

  constructor(private readonly setting: ControlSetting) {
    const { cwd, env, runtime, warnings = [], isNested } = setting;
    const activations = isNested ? [] : readTrust(env).guards;
    this.customGuards = activations.map((activation) => new CustomGuard(activation, cwd, env));
    this.ownPaths = [...installationPaths(), ...this.customGuards.map(({ directory }) => directory)];
    this.runtime = runtime;
    this.warnings = warnings;
  }

  get hasCustomGuards(): boolean {
    return this.customGuards.length > 0;
  }

  objectionsTo(invocation: Invocation, scene: Scene): Objection[] {
    return this.customGuards.flatMap((guard) =>
      guard.caresAbout(invocation) && !this.isNappedThrough(guard.name)
        ? (guard.objectionTo(invocation, scene) ?? [])
        : [],
    );
  }

  /** The nap is looked up only once something objects, and each time, so that `guard wake` reaches a running command. */
  isWaived(id: string): boolean {
    const isWaived = id !== PERMANENT_PROTECTION && (this.setting.passed?.includes(id) || this.isNappedThrough(id));
    if (isWaived) this.waived.add(id);
    return isWaived;
  }

  async forRun(subject: Attempt, isInsideGuard: () => boolean): Promise<Controls> {
    const passed = await claimPasses(this.setting.env, subject, 'run');
    const isNested = this.customGuards.length > 0 && isInsideGuard();
    return passed.length > 0 || isNested ? new Controls({ ...this.setting, passed, isNested }) : this;
  }

  /** Controls do not cross to another process. This tells it to set up its own. */
  toJSON(): true {
    return true;
  }

  private isNappedThrough(id: string): boolean {
    const pauses = currentNap(this.setting.env)?.pauses;
    return pauses === 'all' || (pauses !== undefined && id === SELF_PROTECTION);
  }
}

/** The policy for a command that is about to run. Any pass that `guard allow-once` gave it is used up. */
export async function policyForRun(policy: Policy, subject: Attempt, isInsideGuard: () => boolean): Promise<Policy> {
  if (!(policy.host instanceof Controls)) return policy;
  const host = await policy.host.forRun(subject, isInsideGuard);
  return host === policy.host ? policy : withHost(policy, host);
}
