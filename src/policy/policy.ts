import type { Effect } from '../programs/effects.ts';
import type { Host } from './host.ts';
import type { SandboxSettings } from './sandbox.ts';

/** From the most lenient to the strictest. */
export const DECISIONS = ['allow', 'delegate', 'ask', 'deny'] as const;
export type Decision = (typeof DECISIONS)[number];

export const RULE_DECISIONS = ['allow', 'ask', 'deny'] as const;
export type RuleDecision = (typeof RULE_DECISIONS)[number];

export const GUARD_LEVELS = ['off', 'ask', 'deny'] as const;
export type GuardLevel = (typeof GUARD_LEVELS)[number];

/** Plain data, so that it can cross to another process. It is compiled on first use: do not change it afterwards. */
export interface Policy {
  /** For an invocation that nothing objects to and no rule allows. */
  readonly default: Decision;
  readonly rules: readonly Rule[];
  /** Levels by guard id. A guard that is not named keeps its own. */
  readonly guards?: Readonly<Record<string, GuardLevel>>;
  readonly permissions?: readonly PermissionList[];
  /** For supervised runs. It plays no part in a decision. */
  readonly sandbox?: SandboxSettings;
  /** Set by guard's own commands, and the one part that is not data. */
  readonly host?: Host;
}

/** All that are given must hold. In a list one match is enough, but to allow, every operand, file or effect must match. */
export interface Conditions {
  /** A program and the words that follow it, each with alternatives: `git status|log|diff`. */
  readonly command?: string;
  /** In any spelling that the program accepts. */
  readonly options?: readonly string[];
  readonly args?: readonly string[];
  readonly reads?: readonly string[];
  readonly writes?: readonly string[];
  readonly effects?: readonly Effect[];
  /** It is shown to be reading, or everyday git. */
  readonly harmless?: boolean;
}

export const CONDITIONS = ['command', 'options', 'args', 'reads', 'writes', 'effects', 'harmless'] as const;

export interface RuleDetails extends Conditions {
  readonly id?: string;
  readonly reason?: string;
  readonly instead?: string;
}

export interface Rule extends RuleDetails {
  readonly decision: RuleDecision;
}

/** Another tool's wildcard patterns over the text of a command. The last one that matches wins. */
export interface PermissionList {
  readonly dialect: 'claude' | 'opencode';
  readonly entries: readonly Permission[];
}

export interface Permission {
  readonly pattern: string;
  readonly decision: RuleDecision;
}

type RuleBuilder = (subject: string | RuleDetails, details?: RuleDetails) => Rule;

function builder(decision: RuleDecision): RuleBuilder {
  return (subject, details) => ({
    ...(typeof subject === 'string' ? { command: subject } : subject),
    ...details,
    decision,
  });
}

export const allow: RuleBuilder = builder('allow');
export const ask: RuleBuilder = builder('ask');
export const deny: RuleBuilder = builder('deny');

/** Allows what is shown harmless, and leaves the rest to the guards. */
export const recommended: Policy = { default: 'delegate', rules: [allow({ harmless: true })] };

export function stricter<D extends Decision>(left: D, right: D): D {
  return DECISIONS.indexOf(right) > DECISIONS.indexOf(left) ? right : left;
}
