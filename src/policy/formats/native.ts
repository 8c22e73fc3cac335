import { analyze } from '../../analysis/analyze.ts';
import type { AnalyzeOptions } from '../../analysis/types.ts';
import { GUARDS } from '../guards/index.ts';
import type { Layer } from '../layers.ts';
import { CONDITIONS, GUARD_LEVELS, type GuardLevel, type Rule } from '../policy.ts';
import { CompiledRule } from '../rules/compiled-rule.ts';
import { sceneOf } from '../scene.ts';
import { InvalidEntry } from './policy-error.ts';
import { policyFile, type RuleEntry, validate } from './schema.ts';

/** Examples are read in a fixed place, so that a file is valid or not wherever it is used. */
const EXAMPLE_PLACE: AnalyzeOptions = { cwd: '/home/dev/project', env: { HOME: '/home/dev' }, partialEnv: true };

/** A file in guard's own format. */
export function readNative(value: unknown): Layer {
  const { default: fallback, guards, 'enable-guards': names = [], rules = [], sandbox } = validate(policyFile, value);
  const enabled = GUARDS.filter(({ id }) => names.includes(id)).map(({ id, level }) => [id, level]);
  // The file may have been written for a later release, with more guards.
  const unknown = names.filter((name) => !GUARDS.some(({ id }) => id === name));
  return {
    default: fallback,
    guards: { ...Object.fromEntries(enabled), ...guards } as Record<string, GuardLevel>,
    rules: rules.map(readRule),
    sandbox: sandbox && {
      enabled: sandbox.enabled,
      allowRead: sandbox['allow-read'],
      allowWrite: sandbox['allow-write'],
      net: sandbox.net,
    },
    warnings: unknown.map((name) => `enable-guards: no built-in guard is named '${name}'`),
  };
}

/** A project's file, which comes with whatever was cloned and so may only tighten. */
export function readProject(value: unknown): Layer {
  const layer = readNative(value);
  const loosens = (what: string): string => `a project can only tighten the policy, so it cannot ${what}`;
  if (layer.default === 'allow') throw new InvalidEntry(['default'], loosens('allow by default'));
  const allowing = layer.rules?.findIndex(({ decision }) => decision === 'allow') ?? -1;
  if (allowing >= 0) throw new InvalidEntry(['rules', allowing, 'decision'], loosens('have an allow rule'));
  for (const { id, level } of GUARDS) {
    if (GUARD_LEVELS.indexOf(layer.guards?.[id] ?? level) < GUARD_LEVELS.indexOf(level)) {
      throw new InvalidEntry(['guards', id], loosens(`lower ${id}`));
    }
  }
  const { allowRead, allowWrite, net } = layer.sandbox ?? {};
  const widening = (allowRead && 'allow-read') || (allowWrite && 'allow-write') || (net && 'net');
  if (widening) throw new InvalidEntry(['sandbox', widening], loosens('widen the sandbox'));
  return { ...layer, onlyTightens: true };
}

function readRule({ examples, ...rule }: RuleEntry, index: number): Rule {
  if (CONDITIONS.every((key) => rule[key] === undefined)) {
    throw new InvalidEntry(['rules', index], `a rule needs one of ${CONDITIONS.join(', ')}`);
  }
  for (const kind of ['matches', 'spares'] as const) {
    for (const [at, example] of (examples?.[kind] ?? []).entries()) {
      if (matches(rule, example) === (kind === 'matches')) continue;
      const problem = `the rule ${kind === 'matches' ? 'does not match' : 'matches'} its example: ${example}`;
      throw new InvalidEntry(['rules', index, 'examples', kind, at], problem);
    }
  }
  return rule;
}

function matches(rule: Rule, command: string): boolean {
  const compiled = new CompiledRule(rule);
  const scene = sceneOf(analyze(command, EXAMPLE_PLACE), EXAMPLE_PLACE);
  return scene.analysis.invocations.some((invocation) => compiled.match(invocation, scene) === 'yes');
}
