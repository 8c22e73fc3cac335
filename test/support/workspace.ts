import {
  chmodSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  realpathSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { execa, type Options } from 'execa';
import { onTestFinished } from 'vitest';

export const GUARD = fileURLToPath(new URL('../../dist/bin/guard', import.meta.url));
export const GUARD_BASH = `${GUARD}-bash`;

/**
 * A project directory and a home that last for one test, with an environment built from nothing.
 * `files` are written into the project; one that starts with `#!` is executable.
 */
export function workspace(files: Record<string, string> = {}, atEnd: (cleanUp: () => void) => void = onTestFinished) {
  const root = realpathSync(mkdtempSync(join(tmpdir(), 'guard-test-')));
  atEnd(() => removeTree(root));
  const home = join(root, 'home');
  const cwd = join(root, 'project');
  for (const directory of [home, cwd]) mkdirSync(directory);
  const env = {
    PATH: [...new Set(['/usr/bin', '/bin', dirname(process.execPath)])].join(':'),
    HOME: home,
    XDG_CONFIG_HOME: join(home, '.config'),
    XDG_STATE_HOME: join(home, '.local/state'),
    XDG_CACHE_HOME: join(home, '.cache'),
    LANG: 'C.UTF-8',
    // The `resident` project shares one server among its tests. Elsewhere no call may leave one behind.
    GUARD_SERVER: process.env.GUARD_TEST_SERVER ?? 'off',
  };
  const path = (name: string) => join(cwd, name);

  function write(name: string, text: string, mode = text.startsWith('#!') ? 0o755 : 0o644) {
    mkdirSync(dirname(path(name)), { recursive: true });
    writeFileSync(path(name), text);
    chmodSync(path(name), mode);
  }

  /** Never rejects, and keeps final newlines. `options.env` adds to the environment. */
  function spawn(file: string, args: string[], options: Options = {}) {
    return execa(file, args, {
      cwd,
      extendEnv: false,
      reject: false,
      stripFinalNewline: false,
      ...('input' in options || 'stdio' in options ? {} : { stdin: 'ignore' }),
      ...options,
      env: { ...env, ...options.env },
    });
  }

  for (const [name, text] of Object.entries(files)) write(name, text);
  return {
    root,
    home,
    cwd,
    env,
    path,
    write,
    spawn,
    read: (name: string) => readFileSync(path(name), 'utf8'),
    exists: (name: string) => existsSync(path(name)),
    /** The built CLI. */
    guard: (args: string[], options?: Options) => spawn(GUARD, args, options),
    /** `guard run -- SOURCE`. */
    run: (source: string, options?: Options) => spawn(GUARD, ['run', '--', source], options),
    /** The same source in plain Bash, for comparison. */
    bash: (source: string, options?: Options) => spawn('bash', ['--norc', '-c', source], options),
  };
}

/** A supervisor that stays with a background job may still write its log. rmSync's own retries do not list again. */
function removeTree(root: string, retries = 5): void {
  try {
    rmSync(root, { recursive: true, force: true });
  } catch (error) {
    if (retries === 0 || error.code !== 'ENOTEMPTY') throw error;
    removeTree(root, retries - 1);
  }
}
