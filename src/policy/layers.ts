import { GUARD_LEVELS, type GuardLevel, type Policy, recommended, stricter } from './policy.ts';
import { combineSandboxes } from './sandbox.ts';

/** What one file says. */
export interface Layer extends Partial<Policy> {
  /** Its guard levels count only where they are higher than those of the layers before. */
  readonly onlyTightens?: boolean;
  readonly warnings?: readonly string[];
}

/** Rules add up, the strictest default holds, and a later level for a guard replaces an earlier one. */
export function combine(layers: readonly Layer[]): Policy {
  if (layers.length === 0) return recommended;
  const defaults = layers.flatMap((layer) => layer.default ?? []);
  const fallback = defaults.length > 0 ? defaults.reduce(stricter) : recommended.default;
  // Whoever asks or denies by default is writing an allow list, and gets nothing that is not on it.
  const base = fallback === 'ask' || fallback === 'deny' ? [] : recommended.rules;
  const guards: Record<string, GuardLevel> = {};
  for (const layer of layers) {
    for (const [id, level] of Object.entries(layer.guards ?? {})) {
      const lowers = GUARD_LEVELS.indexOf(level) < GUARD_LEVELS.indexOf(guards[id] ?? level);
      if (!(lowers && layer.onlyTightens)) guards[id] = level;
    }
  }
  return {
    default: fallback,
    rules: [...base, ...layers.flatMap((layer) => layer.rules ?? [])],
    guards,
    permissions: layers.flatMap((layer) => layer.permissions ?? []),
    sandbox: layers.some(({ sandbox }) => sandbox) ? combineSandboxes(layers.map(({ sandbox }) => sandbox)) : undefined,
  };
}
