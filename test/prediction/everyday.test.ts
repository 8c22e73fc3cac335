import { expect, test } from 'vitest';
import { canRun, runBothWays } from '../support/everyday/compare.ts';
import { EVERYDAY_JOBS } from '../support/everyday/index.ts';

for (const job of EVERYDAY_JOBS.filter(({ slow }) => !slow)) {
  test.runIf(canRun(job))(`goes as in Bash: ${job.command.replaceAll('\n', '; ')}`, async () => {
    const { bash, guard } = await runBothWays(job);
    expect(guard).toEqual(bash);
  });
}
