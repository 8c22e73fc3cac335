import { execFileSync } from 'node:child_process';
import { rmSync } from 'node:fs';
import type { TestProject } from 'vitest/node';

/** Global setup of the `resident` project: one server for all its tests, each of which has its own home and project. */
export default function setup({ config }: TestProject) {
  const directory = String(config.env.GUARD_TEST_SERVER);
  const serve = (...args: string[]) =>
    execFileSync('dist/bin/guard', [`--node=${process.execPath}`, 'serve', ...args], {
      env: { GUARD_SERVER: directory },
    });
  serve();
  return () => {
    serve('stop');
    rmSync(directory, { recursive: true });
  };
}
