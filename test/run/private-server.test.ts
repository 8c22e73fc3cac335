import { readdirSync } from 'node:fs';
import { resolve } from 'node:path';
import { expect, test } from 'vitest';
import { eventually, isRunning } from '../support/processes.ts';
import { PRINT_TRACER } from '../support/server.ts';
import { workspace } from '../support/workspace.ts';

/** Runs a program that calls `run` so many times and then does `ending`. */
async function host(calls: number, ending = '', GUARD_SERVER = '') {
  const space = workspace({
    'host.mjs': `import { run } from '${resolve('dist/lib/run.js')}';
      for (let call = 0; call < ${calls}; call++) console.log((await run('${PRINT_TRACER}')).stdout);
      ${ending}`,
  });
  const { stdout } = await space.spawn(process.execPath, ['host.mjs'], { env: { TMPDIR: space.cwd, GUARD_SERVER } });
  return { supervisors: stdout.trim().split('\n').map(Number), files: () => readdirSync(space.cwd) };
}

test.each([
  ['ends', ''],
  ['is killed', "process.kill(process.pid, 'SIGKILL')"],
])('repeated runs share a supervisor, which leaves no trace when the host %s', async (_how, ending) => {
  const { supervisors, files } = await host(4, ending);
  const [first, ...later] = supervisors;
  expect(later).toEqual([later[0], later[0], later[0]]);
  expect(later).not.toContain(first);
  await eventually(() => supervisors.filter(isRunning)).toEqual([]);
  expect(files()).toEqual(['host.mjs']);
});

test('GUARD_SERVER=off gives each run a supervisor of its own', async () => {
  expect(new Set((await host(3, '', 'off')).supervisors).size).toBe(3);
});
