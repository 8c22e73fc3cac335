import { isDeepStrictEqual } from 'node:util';
import buildIfStale from '../../test/support/build.ts';
import { canRun, runBothWays } from '../../test/support/everyday/compare.ts';
import { EVERYDAY_JOBS } from '../../test/support/everyday/index.ts';
import { type Figure, none } from './section.ts';

const MIN_JOBS = 100;

/** Everyday commands and real builds, each under plain Bash and under `guard run`. */
export function measure(): Promise<Figure[]> {
  return compareWithBash([]);
}

export async function compareWithBash(guardOptions: readonly string[]): Promise<Figure[]> {
  buildIfStale();
  const runnable = EVERYDAY_JOBS.filter(canRun);
  const skipped = EVERYDAY_JOBS.filter((job) => !runnable.includes(job)).map(({ command }) => command);
  const asking = runnable.filter(({ asks }) => asks).map(({ command }) => command);
  const differing: string[] = [];
  for (const job of runnable) {
    const { bash, guard } = await runBothWays(job, guardOptions);
    if (!isDeepStrictEqual(bash, guard)) {
      differing.push(`${job.command}\n  bash:  ${JSON.stringify(bash)}\n  guard: ${JSON.stringify(guard)}`);
    }
  }
  return [
    {
      name: 'commands and builds run',
      value: String(runnable.length),
      target: [`at least ${MIN_JOBS}`, runnable.length >= MIN_JOBS],
    },
    { name: 'of those, approved with --on-ask run', value: String(asking.length), cases: asking },
    { name: 'skipped for want of a program', value: String(skipped.length), cases: skipped },
    none('refused, or unlike Bash in output or status', differing),
  ];
}
