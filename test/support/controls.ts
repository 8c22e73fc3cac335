import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { hostFileSystem } from '../../src/host/file-system.ts';
import { readLog } from '../../src/host/log/read.ts';
import { loadPolicy } from '../../src/host/policy/load.ts';
import { check } from '../../src/index.ts';
import { hookSpace } from './hook-calls.ts';
import { GUARD } from './workspace.ts';

/** A workspace, with ways to act as the person and to look at what guard stores. */
export function controlSpace(files: Record<string, string> = {}) {
  const space = hookSpace(files);
  const { cwd, env } = space;
  const config = (name: string) => join(env.XDG_CONFIG_HOME, 'guard', name);
  const state = (name: string) => join(env.XDG_STATE_HOME, 'guard', name);
  return {
    ...space,
    config,
    state,
    text: (path: string) => readFileSync(path, 'utf8'),
    put(path: string, text: string) {
      mkdirSync(dirname(path), { recursive: true });
      writeFileSync(path, text, { mode: text.startsWith('#!') ? 0o755 : 0o644 });
    },
    /** The built CLI on a terminal of its own. */
    typed: (line: string) => space.spawn('script', ['-qec', `${GUARD} ${line}`, '/dev/null']),
    check: async (source: string) => check(source, await loadPolicy({ cwd, env }), { cwd, env, fs: hostFileSystem() }),
    lastBlock: () => readLog(env, { blocked: true }).at(-1)?.id ?? '',
  };
}
