import { type RunOptions, run } from '../../src/run/index.ts';
import type { workspace } from './workspace.ts';

/** The library's `run`, in a workspace's directory and environment. */
export function runIn({ cwd, env }: ReturnType<typeof workspace>, source: string, options: RunOptions = {}) {
  return run(source, { cwd, env, ...options });
}

export function readRecords(text: string) {
  return text
    .trimEnd()
    .split('\n')
    .map((line) => JSON.parse(line));
}
