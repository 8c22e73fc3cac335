import { loadsCode } from '../analysis/loader-variables.ts';
import type { Invocation } from '../analysis/types.ts';
import type { CompiledPolicy } from './compile.ts';
import { parentOf } from './guards/flows.ts';
import type { Match, Scene } from './guards/guard.ts';
import { anyOf } from './guards/match.ts';
import { changesFile } from './harmless.ts';
import type { CompiledRule } from './rules/compiled-rule.ts';

/** Whether an allow rule answers for the invocation. */
export function isVouchedFor(invocation: Invocation, policy: CompiledPolicy, scene: Scene): Match {
  const own = isAllowed(invocation, policy.allowRules, policy, scene);
  if (own === 'yes') return own;
  // Whoever allows `npm test` by name allows what package.json makes of it.
  const byName = policy.allowRules.filter(({ rule }) => !rule.harmless);
  if (byName.length + policy.permissions.length === 0) return own;
  for (let inner = invocation; isPartOfParent(inner); ) {
    const parent = parentOf(inner, scene.analysis);
    if (!parent) break;
    if (isAllowed(parent, byName, policy, scene) === 'yes') return 'yes';
    inner = parent;
  }
  return own;
}

function isPartOfParent({ origin, implied, kind }: Invocation): boolean {
  return origin !== undefined || implied === true || kind === 'embedded';
}

function isAllowed(
  invocation: Invocation,
  rules: readonly CompiledRule[],
  policy: CompiledPolicy,
  scene: Scene,
): Match {
  if (invocation.kind === 'hole' || Object.entries(invocation.env).some(([name, value]) => loadsCode(name, value)))
    return 'no';
  // A rule for a program says nothing of where the shell sends its output.
  const redirected = invocation.files.some((file) => file.redirect && changesFile(file));
  const byPattern = policy.permissions.some(
    (list) =>
      (!redirected || list.dialect === 'opencode') && list.match(invocation, scene).at(-1)?.decision === 'allow',
  );
  if (byPattern) return 'yes';
  return anyOf(rules, (each) => (redirected && !each.rule.writes ? 'no' : each.match(invocation, scene)));
}
