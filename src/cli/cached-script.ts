// Caches live beside the bundles and nowhere else, so whoever can write one could already rewrite guard.
import { accessSync, constants, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { Script } from 'node:vm';
import { attempt } from '../host/regular-file.ts';

interface CachedScript {
  /** What the script yielded. */
  readonly value: unknown;
  /** Stores the code that has been compiled by now, unless the cache was good. */
  save(): void;
}

/** Runs a bundle in `directory` through a V8 code cache of this name, if one is given. */
export function runCached(directory: string, bundle: string, cacheName: string | undefined): CachedScript {
  const filename = `${directory}/${bundle}.cjs`;
  const path = cacheName && `${directory}/cache/${cacheName}-${process.arch}-${process.versions.v8}`;
  const cachedData = path ? attempt(() => readFileSync(path)) : undefined;
  const script = new Script(readFileSync(filename, 'latin1'), { filename, cachedData });
  const save = (): void => {
    if (!path || (cachedData && !script.cachedDataRejected)) return;
    // A read-only install only starts more slowly.
    attempt(() => {
      accessSync(`${directory}/cache`, constants.W_OK);
      const draft = `${path}.${process.pid}`;
      writeFileSync(draft, script.createCachedData(), { mode: 0o644, flag: 'wx' });
      renameSync(draft, path);
    });
  };
  return { value: script.runInThisContext(), save };
}
