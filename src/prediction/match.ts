import type { Environment, Invocation } from '../analysis/types.ts';
import { isKnown } from '../programs/word.ts';
import type { Candidate } from './candidates.ts';
import { findUnseenLoader } from './environment.ts';
import { fits } from './fit.ts';
import type { Grant } from './grant.ts';
import { compareFiles } from './provenance.ts';
import { impostor, type Miss, throughHole, unseenLoader } from './refusals.ts';
import type { Sighting } from './sighting.ts';

export interface Match {
  readonly candidate: Candidate;
  /** What the candidate's process may start. */
  readonly grant: Grant;
  /** The file is not the one that the analysis saw: the command has built or installed it since. */
  readonly newFile: boolean;
}

export interface Matches {
  /** The one that says most about the exec comes first. */
  readonly matches: readonly Match[];
  /** What was wrong with a candidate whose words did fit. */
  readonly nearMiss?: Miss;
}

/** With `inherited`, a variable that loads code must have been predicted or have a value that it has in one of those. */
export function findMatches(grants: readonly Grant[], seen: Sighting, inherited?: readonly Environment[]): Matches {
  const matches: Match[] = [];
  let nearMiss: Miss | undefined;
  for (const parent of grants) {
    for (const candidate of parent.candidatesFor(seen.name, seen.args)) {
      const { model } = candidate;
      if (!fits(model, seen)) continue;
      const file = compareFiles(model, seen);
      const grant = parent.below(candidate);
      const loader = inherited && findUnseenLoader(seen.environment, model.env, inherited);
      if (file === 'impostor') nearMiss = impostor(model.program, seen.path);
      else if (loader) nearMiss = unseenLoader(loader, parent.holes[0]);
      else if (!fillsHoleInProcess(model, grant, seen)) matches.push({ candidate, grant, newFile: file === 'new' });
      else nearMiss = grant.holes[0] && throughHole(grant.holes[0], grant.plan.analysis.source);
    }
  }
  return { matches: matches.sort((a, b) => rankOf(a.candidate) - rankOf(b.candidate)), nearMiss };
}

/** `ld.so` and BusyBox run their inner command with no exec of its own, so this exec is the last chance to refuse it. */
function fillsHoleInProcess(predicted: Invocation, grant: Grant, { analysis, subject }: Sighting): boolean {
  if (predicted.argv0 !== undefined && !isKnown(predicted.argv0) && subject.program !== predicted.program) return true;
  if (grant.open) return false;
  return (
    grant.hasOwnHole &&
    analysis.invocations.some(
      ({ kind, parent, program }) =>
        kind === 'embedded' && parent === subject.id && !grant.embedded.some((each) => each.program === program),
    )
  );
}

function rankOf({ model }: Candidate): number {
  return model.argv.filter((word) => !isKnown(word)).length;
}
