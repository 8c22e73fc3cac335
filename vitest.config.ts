import { availableParallelism, tmpdir } from 'node:os';
import { defineConfig } from 'vitest/config';

const BUILD = 'test/support/build.ts';

const shared = {
  testTimeout: 60_000,
  // Each worker loads the source once, not once for every file. So a test must undo what it does to its process.
  isolate: false,
};

export default defineConfig({
  test: {
    // Vitest would keep a core for itself, which is half of a small machine.
    maxWorkers: availableParallelism(),
    projects: [
      { test: { ...shared, name: 'cold', include: ['test/**/*.test.ts'], globalSetup: BUILD } },
      {
        test: {
          ...shared,
          name: 'resident',
          include: [
            'test/cli/{bash,check,hook,run}.test.ts',
            'test/run/policy.test.ts',
            'test/supervisor/{exec-ways,like-bash,signals}.test.ts',
          ],
          env: { GUARD_TEST_SERVER: `${tmpdir()}/guard-test-server-${process.pid}` },
          globalSetup: [BUILD, 'test/support/shared-server.ts'],
        },
      },
    ],
  },
});
