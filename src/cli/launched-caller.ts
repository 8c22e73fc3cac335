import { resolve } from 'node:path';
import type { Launcher } from '../supervisor/launcher.ts';
import { asSeenBy } from '../supervisor/own-paths.ts';
import type { Caller } from './command.ts';

/** The caller of a command that runs detached, and reaches it only through the launcher. */
export function launchedCaller(launcher: Launcher): Caller {
  const env: Record<string, string> = {};
  for (const entry of launcher.environ) {
    const equals = entry.indexOf('=');
    if (equals > 0) env[entry.slice(0, equals)] = entry.slice(equals + 1);
  }
  const cwd = launcher.cwd || `/proc/${launcher.pid}/cwd`;
  return {
    cwd,
    env,
    out: (text) => launcher.write(1, text),
    err: (text) => launcher.write(2, text),
    read: () => launcher.read(0) ?? Buffer.alloc(0),
    isTerminal: (fd) => launcher.isTerminal(fd),
    resolve: (path) => asSeenBy(launcher.pid, resolve(cwd, path)),
    launcher,
  };
}
