import { join } from 'node:path';
import type { Plugin } from 'esbuild';
import { commands, type Snapshot } from '../src/cli/commands.ts';

export const SNAPSHOTS: readonly Snapshot[] = ['deciding', 'running'];

/** The first arguments that Node may be started with, each with the snapshot that it starts from. */
export const SNAPSHOT_ROUTES: readonly (readonly [string, Snapshot])[] = [
  ['--launched', 'running'],
  ...Object.entries(commands).flatMap(([name, { snapshot }]) => (snapshot ? [[name, snapshot] as const] : [])),
];

/** Leaves out of a snapshot's bundle the parts that no call can reach from it. */
export function onlyPartsOf(snapshot: Snapshot): Plugin {
  const isRunning = snapshot === 'running';
  const unreached = Object.entries(commands)
    .filter(([, entry]) => entry.snapshot !== snapshot && !(isRunning && (entry.launched || entry.server)))
    .map(([name]) => `commands/${name}.ts`);
  const parts = [...unreached, ...(isRunning ? ['warm-up/deciding.ts'] : ['warm-up/running.ts', 'launched.ts'])];
  return {
    name: 'only-parts-of-snapshot',
    setup(build): void {
      build.onResolve({ filter: /\.ts$/ }, ({ path, resolveDir, kind }) => {
        const isLeftOut =
          kind === 'dynamic-import' && parts.some((part) => join(resolveDir, path).endsWith(`/src/cli/${part}`));
        return isLeftOut ? { path, external: true } : undefined;
      });
    },
  };
}
