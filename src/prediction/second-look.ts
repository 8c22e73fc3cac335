import { showWord } from '../programs/word.ts';
import { Grant, Plan, type Process, ROOT } from './grant.ts';
import type { Sighting } from './sighting.ts';

/** The same shell's grant by a new analysis, if it sources a file that could not be read before the run. */
export function withSourcesRead({ plan, processes, holes }: Grant): Grant | undefined {
  if (!plan.afresh || !holes.some(({ kind }) => kind === 'unread-source')) return undefined;
  const fresh = new Plan(plan.afresh(), plan.afresh);
  const places = new Set(processes.map(placeOf));
  return new Grant(
    fresh,
    [ROOT, ...fresh.analysis.invocations].filter((process) => places.has(placeOf(process))),
  );
}

/** What a running program's hooks and configuration name now. Nothing is taken from its real arguments. */
export function fromConfiguration({ analysis, subject }: Sighting): Grant {
  return new Grant(new Plan(analysis), [subject], ({ origin }) => origin !== undefined);
}

function placeOf(process: Process): string {
  return process ? [process.span.start, process.span.end, ...process.argv.map(showWord)].join('\0') : '';
}
