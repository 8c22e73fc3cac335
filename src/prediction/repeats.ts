import { optionTable } from '../programs/option-table.ts';
import { findSpec } from '../programs/registry.ts';
import type { CommandSpec } from '../programs/spec.ts';
import type { Rights } from './rights.ts';
import type { Sighting } from './sighting.ts';

/** Loops start `sleep`, `true` and their like over and over, and no argument can make one of those do anything. */
export function isInconsequential({ analysis, subject }: Sighting): boolean {
  const { harmless, scope, effects, identity, program } = subject;
  const isAlone = analysis.invocations.length === 1 && analysis.findings.length === 0;
  const isSystems = identity.place === 'system' && !identity.standIn;
  const spec = isAlone && isSystems && harmless && scope === 'closed' && effects.length === 0 && findSpec(program);
  return spec ? ignoresArguments(spec) : false;
}

/** A helper is not judged, so its arguments matter only if they can give it helpers of its own. */
export function isPlainHelper({ subject, head }: Sighting): boolean {
  const { helpers = [], subcommands, when } = findSpec(subject.program) ?? {};
  const isProgram = subject.identity.place === 'system' && !subject.identity.standIn && !head.startsWith('#!');
  return isProgram && !subcommands && !when && subject.helpers.length === helpers.length;
}

/** Rights under which each exec stands on its own, and changes nothing for the next. */
export function isSteady({ startUp, standIn, interpreter }: Rights): boolean {
  return !startUp && !standIn && !interpreter;
}

function ignoresArguments(spec: CommandSpec): boolean {
  if (spec.refine || spec.when || spec.subcommands || spec.operands || !spec.syntax?.anyOption) return false;
  return [...optionTable(spec).values()].every(({ role }) => role === 'text');
}
