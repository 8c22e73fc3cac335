import { normalizePath } from './paths.ts';

const IN_HOME = { config: '.config', state: '.local/state' } as const;

/** Where guard keeps its own files. `base` is `XDG_CONFIG_HOME` or `XDG_STATE_HOME`, which counts only if absolute. */
export function ownDirectory(kind: keyof typeof IN_HOME, home: string, base: string | undefined): string {
  return normalizePath(`${base?.startsWith('/') ? base : `${home}/${IN_HOME[kind]}`}/guard`);
}
