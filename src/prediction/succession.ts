import type { Invocation } from '../analysis/types.ts';
import { resolvePath } from '../programs/paths.ts';
import { isKnown } from '../programs/word.ts';
import { Grant, Plan } from './grant.ts';
import type { Match } from './match.ts';
import { OPEN, type Rights } from './rights.ts';
import type { Sighting } from './sighting.ts';

/** The rights of a program that was predicted. */
export function afterMatch(parent: Rights, found: readonly Match[], seen: Sighting): Rights {
  // An open program's real arguments predict things too, but they must not fill a hole.
  const holed = parent.open === true ? found.find(isComputedCode)?.grant.plan : undefined;
  const matches = holed ? found.filter(({ grant }) => grant.plan === holed) : found;
  const real = realGrantOf(seen);
  const walked = matches.some((match) => isSettledNow(match, seen));
  const grants = matches.map(({ grant }) => grant);
  const fromFile = matches.every(({ candidate }) => candidate.model.origin !== undefined);
  const belowOpen = !holed && (parent.open === true || (parent.open !== false && fromFile));
  // Where the candidates disagree the real arguments decide, so that a vague one cannot open an exact one.
  const opening = matches.filter(({ grant, candidate }) => grant.open && candidate.model.script === undefined).length;
  const asPredicted = opening === matches.length || (opening > 0 && real.open);
  const open = belowOpen || (walked ? real.open || seen.analysis.findings.length > 0 : asPredicted);
  const held = !open && !walked;
  const helpers = union(real.helpers, ...grants.map((grant) => grant.helpers));
  return {
    program: seen.subject.program,
    grants: walked || open ? [...grants, real] : grants,
    helpers,
    open,
    below: held ? parent.below : 'open',
    foreseen: parent.foreseen,
    environment: setsVariablesItself(seen.subject, helpers) ? undefined : seen.environment.variables,
    exec: held && !matches.some(mayBeConfiguredByHole) ? seen.exec : undefined,
  };
}

/**
 * A helper keeps its program's rights, and adds its own helpers. One that is a script is open, unless it could be
 * the one to run a hole, as `git-submodule` is.
 */
export function afterHelper(parent: Rights, seen: Sighting): Rights {
  return {
    ...parent,
    program: seen.subject.program,
    helpers: union(parent.helpers, seen.subject.helpers),
    open: parent.open || (seen.head.startsWith('#!') && !parent.grants.some((grant) => grant.hasOwnHole)),
    environment: undefined,
    exec: parent.exec && seen.exec,
    interpreter: undefined,
  };
}

/** The rights of a program that nothing predicted. Its grant is kept only to tell a hook from a helper. */
export function afterOpen(seen: Sighting): Rights {
  if (seen.analysis.invocations.every(({ helpers }) => helpers.length === 0)) return OPEN;
  const real = realGrantOf(seen);
  return { ...OPEN, grants: [real], helpers: real.helpers };
}

function realGrantOf({ analysis, subject }: Sighting): Grant {
  return new Grant(new Plan(analysis), [subject]);
}

/** True when the file could not be judged before the run: a script, or a program that the command has made. */
function isSettledNow({ candidate, newFile }: Match, { subject, exec, fs }: Sighting): boolean {
  if (newFile) return true;
  // An unknown word that was taken for the script may turn out to be `-c`, or a pipe.
  if (candidate.model.script === undefined || !isKnown(subject.script)) return false;
  return fs.stat(resolvePath(exec.cwd, subject.script))?.kind === 'file';
}

/** The command's own text gave an open program this code to run, as in `npm exec -c "$x"`, and it has a hole. */
function isComputedCode({ grant, candidate: { model } }: Match): boolean {
  return grant.hasOwnHole && !model.argv.every(isKnown);
}

/** Unknown text of the command's own could reach it as configuration, and so pass for a file's. */
function mayBeConfiguredByHole({ grant, candidate }: Match): boolean {
  return grant.hasOwnHole || !Object.values(candidate.model.env).every(isKnown);
}

/** git, for one, hands its `-c` options and its pager down in variables. */
function setsVariablesItself({ scope, program }: Invocation, helpers: readonly string[]): boolean {
  return program === 'git' || (scope !== 'inline' && helpers.length > 0);
}

function union(...lists: readonly (readonly string[])[]): readonly string[] {
  return [...new Set(lists.flat())];
}
