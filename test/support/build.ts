import { execFileSync } from 'node:child_process';
import { readdirSync, statSync } from 'node:fs';

const modified = (path: string) => statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;

/** Vitest's global setup: rebuilds dist/ when a source is newer than it. */
export default function setup() {
  const built = modified('dist/cli/main.cjs');
  const sources = ['src', 'native-shims', 'scripts'].flatMap((directory) =>
    readdirSync(directory, { recursive: true }).map((name) => `${directory}/${name}`),
  );
  if (sources.some((path) => modified(path) > built)) {
    execFileSync('node_modules/.bin/tsx', ['scripts/build.ts', '--quick'], { stdio: 'inherit' });
  }
}
