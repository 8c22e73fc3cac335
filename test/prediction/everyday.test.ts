import { expect, test } from 'vitest';
import { canRun, runBothWays } from '../support/everyday/compare.ts';
import { EVERYDAY_JOBS } from '../support/everyday/index.ts';
import { workspace } from '../support/workspace.ts';

for (const job of EVERYDAY_JOBS.filter(({ slow }) => !slow)) {
  test.runIf(canRun(job))(`goes as in Bash: ${job.command.replaceAll('\n', '; ')}`, async () => {
    const { bash, guard } = await runBothWays(job);
    expect(guard).toEqual(bash);
  });
}

test('an argument vector is not parsed as Bash when its sourced file is read again', async () => {
  const argv = ['bash', '-c', 'rev <<<"crs sl" >made; . ./made'];
  const { exitCode, stdout } = await workspace({ 'src/a': '' }).guard(['run', '--', ...argv]);
  expect([exitCode, stdout]).toEqual([0, 'a\n']);
});
