import { fitsWords } from '../programs/match.ts';
import { optionTable } from '../programs/option-table.ts';
import { findSpec } from '../programs/registry.ts';
import type { CommandSpec } from '../programs/spec.ts';
import type { Word } from '../programs/word.ts';
import type { Rights } from './rights.ts';
import type { Sighting } from './sighting.ts';
import type { Exec, Verdict } from './types.ts';

/** A verdict that holds for every later exec of the same file, from the same place, whose arguments fit. */
export class Repeat {
  /** Without `predicted`, any arguments will do. */
  constructor(
    private readonly exec: Exec,
    private readonly predicted: readonly Word[] | undefined,
    readonly verdict: Verdict,
  ) {}

  covers({ version, path, argv, cwd, environ }: Exec): boolean {
    const first = this.exec;
    const isSameFile = version !== undefined && version === first.version && path === first.path;
    const isSameCall = isSameFile && argv[0] === first.argv[0] && cwd === first.cwd && environ === first.environ;
    return isSameCall && (this.predicted === undefined || fitsWords(this.predicted, argv.slice(1)));
  }
}

/** Loops start `sleep`, `true` and their like over and over, and no argument can make one of those do anything. */
export function isInconsequential({ analysis, subject }: Sighting): boolean {
  const { harmless, scope, effects, identity, program } = subject;
  const isAlone = analysis.invocations.length === 1 && analysis.findings.length === 0;
  const isSystems = identity.place === 'system' && !identity.standIn;
  const spec = isAlone && isSystems && harmless && scope === 'closed' && effects.length === 0 && findSpec(program);
  return spec ? ignoresArguments(spec) : false;
}

/** Rights under which each exec stands on its own, and changes nothing for the next. */
export function isSteady({ startUp, standIn, interpreter }: Rights): boolean {
  return !startUp && !standIn && !interpreter;
}

function ignoresArguments(spec: CommandSpec): boolean {
  if (spec.refine || spec.when || spec.subcommands || spec.operands || !spec.syntax?.anyOption) return false;
  return [...optionTable(spec).values()].every(({ role }) => role === 'text');
}
