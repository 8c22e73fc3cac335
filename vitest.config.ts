import { tmpdir } from 'node:os';
import { defineConfig } from 'vitest/config';

const testTimeout = 60_000;

export default defineConfig({
  test: {
    globalSetup: 'test/support/build.ts',
    projects: [
      { test: { name: 'cold', include: ['test/**/*.test.ts'], testTimeout } },
      {
        test: {
          name: 'resident',
          include: [
            'test/cli/{bash,check,hook,run}.test.ts',
            'test/run/policy.test.ts',
            'test/supervisor/{exec-ways,like-bash,signals}.test.ts',
          ],
          testTimeout,
          env: { GUARD_TEST_SERVER: `${tmpdir()}/guard-test-server-${process.pid}` },
          globalSetup: 'test/support/shared-server.ts',
        },
      },
    ],
  },
});
