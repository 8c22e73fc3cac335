import { readFileSync } from 'node:fs';
import buildIfStale from '../../test/support/build.ts';
import { BUILD_JOBS } from '../../test/support/everyday/builds.ts';
import { canRun, inFreshCopy } from '../../test/support/everyday/compare.ts';
import type { Job } from '../../test/support/everyday/job.ts';
import { type Figure, none } from './section.ts';

const PASSES = 5;
const BUILDS = [/^make /, /^npm ci/, /^cmake /, /^cargo /, /^autoreconf /];
const LOCK = '.guard/lock.json';

/** Real builds under `--strict` after one `guard learn`, each time in a new directory. */
export async function measure(): Promise<Figure[]> {
  buildIfStale();
  const builds = BUILD_JOBS.filter((job) => BUILDS.some((start) => start.test(job.command)) && canRun(job));
  const failed: string[] = [];
  const unsteady: string[] = [];
  for (const job of builds) {
    const lock = await learn(job);
    if ((await learn(job)) !== lock) unsteady.push(job.command);
    for (let pass = 0; pass < PASSES; pass++) {
      const { exitCode, stderr } = await inFreshCopy(
        { ...job, files: { ...job.files, [LOCK]: lock } },
        (space, options) => space.guard(['run', '--strict', '--', job.command], options),
      );
      if (exitCode !== 0) failed.push(`${job.command}\n${stderr}`);
    }
  }
  return [
    { name: 'builds learned', value: String(builds.length), target: ['at least 3', builds.length >= 3] },
    none(`strict runs that failed, of ${PASSES} for each`, failed),
    none('locks that differ when learned again', unsteady),
  ];
}

function learn(job: Job): Promise<string> {
  return inFreshCopy(job, async (space, options) => {
    await space.guard(['learn', '--', job.command], options);
    return readFileSync(space.path(LOCK), 'utf8');
  });
}
