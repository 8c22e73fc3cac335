import type { Invocation } from '../analysis/types.ts';
import type { Scene } from './guards/guard.ts';
import type { Objection } from './objections.ts';

/** What an installed guard adds to a policy. Its answers are as of now, so they may change during a run. */
export interface Host {
  /** Files and directories that guard runs or obeys, beyond those that the environment names. */
  readonly ownPaths: readonly string[];
  /** The Node that runs guard. */
  readonly node: string;
  /** The runtime whose hook is calling, and whose wiring is therefore active. */
  readonly runtime?: string;
  /** Faults in the configuration that do not stop it from being used. */
  readonly warnings: readonly string[];
  /** The ids that have been set aside so far. */
  readonly waived: ReadonlySet<string>;
  readonly hasCustomGuards: boolean;
  /** Those of the custom guards. */
  objectionsTo(invocation: Invocation, scene: Scene): readonly Objection[];
  /** Whether a person has set this guard, rule or kind of refusal aside for now. */
  isWaived(id: string): boolean;
}
