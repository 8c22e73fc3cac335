import { join } from 'node:path';
import type { Plugin } from 'esbuild';
import { commands, type Snapshot } from '../src/cli/commands.ts';

export const SNAPSHOTS: readonly Snapshot[] = ['deciding', 'running'];

export const SUPERVISORS_SNAPSHOT: Snapshot = 'running';

/** Leaves out of a snapshot's bundle the parts that no call can reach from it. */
export function onlyPartsOf(snapshot: Snapshot): Plugin {
  const isRunning = snapshot === SUPERVISORS_SNAPSHOT;
  const unreached = Object.entries(commands)
    .filter(([, entry]) => entry.snapshot !== snapshot && !(isRunning && (entry.launched || entry.server)))
    .map(([name]) => `commands/${name}.ts`);
  const parts = [
    ...unreached,
    'hook-wiring.ts',
    ...(isRunning ? ['warm-up/deciding.ts'] : ['warm-up/running.ts', 'launched.ts']),
  ];
  return {
    name: 'only-parts-of-snapshot',
    setup(build): void {
      // jsonc-parser's formatter fills a table of thousands of strings as it loads, and only hook-wiring.ts formats.
      build.onResolve({ filter: /^\.\/string-intern$/ }, ({ path, resolveDir }) => ({
        path: join(resolveDir, `${path}.js`),
        sideEffects: false,
      }));
      build.onResolve({ filter: /\.ts$/ }, ({ path, resolveDir, kind }) => {
        const isLeftOut =
          kind === 'dynamic-import' && parts.some((part) => join(resolveDir, path).endsWith(`/src/cli/${part}`));
        return isLeftOut ? { path, external: true } : undefined;
      });
    },
  };
}
