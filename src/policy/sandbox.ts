/** Turns the kernel sandbox on, and adjusts the rules that it derives from the prediction. */
export interface SandboxSettings {
  readonly enabled?: boolean;
  /** Files or trees: absolute, from `~`, or relative to the project. */
  readonly allowRead?: readonly string[];
  readonly allowWrite?: readonly string[];
  /** Allows or forbids TCP, whatever is predicted. */
  readonly net?: boolean;
}

/** Paths add up, and the strictest of the other answers holds. */
export function combineSandboxes(all: readonly (SandboxSettings | undefined)[]): SandboxSettings {
  const answers = all.flatMap((each) => each?.net ?? []);
  return {
    enabled: all.some((each) => each?.enabled),
    allowRead: all.flatMap((each) => each?.allowRead ?? []),
    allowWrite: all.flatMap((each) => each?.allowWrite ?? []),
    net: answers.length > 0 ? answers.every(Boolean) : undefined,
  };
}
