import { resolvePath } from '../programs/paths.ts';
import { findSpec } from '../programs/registry.ts';
import { shebangOf } from '../programs/shebang.ts';
import type { Rights } from './rights.ts';
import type { Sighting } from './sighting.ts';

/** Recognises the later exec by which a file that is only a way in reaches the program that does its work. */
export interface Handover {
  isReachedBy(seen: Sighting): boolean;
}

/** The rights of the file being exec'd, given those that the program behind it is to have. */
export function withHandover(rights: Rights, seen: Sighting): Rights {
  const shebang = shebangOf(seen.head);
  const line = shebang?.interpreter.endsWith('/env') ? shebang.argument : undefined;
  const interpreter = line === undefined ? undefined : interpreterOf(line, seen.path, seen.args);
  if (!seen.subject.identity.standIn || isHeldForHole(rights, seen))
    return interpreter ? { ...rights, interpreter } : rights;
  // On the way from a shim there may be other stand-ins, such as its version manager: the first one counts.
  const standIn = rights.standIn ?? { ...realProgramOf(seen.subject.program, seen.args), rights };
  // It may also be the program itself, as npm is, so it keeps its grants and helpers.
  return { ...rights, open: true, below: 'open', interpreter, standIn };
}

/** It would be open, but the command gives it a computed command to run, as in `npx "$x"`. */
function isHeldForHole({ open, grants }: Rights, { subject }: Sighting): boolean {
  if (open || subject.scope !== 'open') return false;
  return grants.some(({ processes }) => processes.some((process) => process?.scope === 'wrapper'));
}

function realProgramOf(program: string, args: readonly string[]): Handover {
  const spec = findSpec(program);
  return {
    isReachedBy: (seen) =>
      (seen.subject.program === program || (spec !== undefined && findSpec(seen.subject.program) === spec)) &&
      endsWith(seen.args, args),
  };
}

function interpreterOf(line: string, script: string, args: readonly string[]): Handover {
  const words = line.trim().split(/[ \t]+|^-S/);
  return {
    isReachedBy: (seen) =>
      (words.includes(seen.name) || words.includes(seen.exec.path)) &&
      endsWith(seen.args, args) &&
      resolvePath(seen.exec.cwd, seen.args.at(-args.length - 1) ?? '') === script,
  };
}

function endsWith(all: readonly string[], tail: readonly string[]): boolean {
  return tail.every((text, index) => text === all[all.length - tail.length + index]);
}
