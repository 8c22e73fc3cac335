import { truncate } from '../../host/terminal-text.ts';
import type { Execution, RefusalGroup, Report } from './model.ts';
import { STATUSES } from './schema.ts';

/** What became of an exec. A refused one counts under that alone. */
export const STANDINGS = ['refused', ...STATUSES] as const;
export type Standing = (typeof STANDINGS)[number];

export function standingOf({ refusal, status }: Execution): Standing {
  return refusal ? 'refused' : status;
}

/** Only the standings that occur, refusals first. */
export function countStandings(execs: readonly Execution[]): [Standing, number][] {
  return STANDINGS.flatMap((standing) => {
    const count = execs.filter((exec) => standingOf(exec) === standing).length;
    return count > 0 ? [[standing, count]] : [];
  });
}

export function plural(count: number, noun: string): string {
  return `${count.toLocaleString('en')} ${noun}${count === 1 ? '' : 's'}`;
}

export function showDuration(milliseconds: number): string {
  if (milliseconds < 1000) return `${milliseconds.toFixed(milliseconds < 10 ? 1 : 0)} ms`;
  const seconds = Math.round(milliseconds / 1000);
  return seconds < 60 ? `${(milliseconds / 1000).toFixed(2)} s` : `${Math.floor(seconds / 60)} min ${seconds % 60} s`;
}

export function headline({ refusals }: Report): string {
  if (refusals.length === 0) return 'Nothing was refused';
  if (refusals[0]?.exec === undefined) return 'The command was refused before it started';
  const total = refusals.reduce((sum, { count }) => sum + count, 0);
  return `${plural(total, 'exec')} refused`;
}

export function showOutcome({ outcome, duration, mode }: Report): string {
  return `${outcome}${duration > 0 ? ` after ${showDuration(duration)}` : ''}${mode === 'audit' ? ', in audit mode' : ''}`;
}

export function summary(report: Report): string {
  const counts = countStandings(report.execs).map(([standing, count]) => `${count.toLocaleString('en')} ${standing}`);
  return `${showOutcome(report)}; ${plural(report.execs.length, 'exec')}${counts.length > 0 ? `: ${counts.join(', ')}` : ''}`;
}

/** The words that were refused, then the reason, the programs above, and the way forward. */
export function refusalLines(
  { id, command, why, instead, under, count }: RefusalGroup,
  maxLength = Infinity,
): string[] {
  return [
    `refused: ${command}${count > 1 ? `  (${count} times)` : ''}`,
    `  why: ${why} [${id}]`,
    ...(under.length > 0 ? [`  under: ${under.join(' > ')}`] : []),
    `  instead: ${instead}`,
  ].map((line) => truncate(line, maxLength));
}
