// The file that Node starts when no snapshot fits. It loads the bundle through a V8 code cache, one for each subcommand and V8 version.
// Caches live beside the bundle and nowhere else, so whoever can write one could already rewrite guard.
import { accessSync, constants, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { Script } from 'node:vm';
import { instantiate } from './bundle.ts';

const args = process.argv.slice(2);
const [named = ''] = args[0] === '--launched' ? args.slice(1) : args;
// The library's far end runs the same code as `run`, and shares its cache.
const subcommand = named === 'library' ? 'run' : named;
const cacheDirectory = `${__dirname}/cache`;
// Installing a hook must not fill the cache that answers its calls.
const isCached = /^[a-z]+$/.test(subcommand) && (subcommand !== 'hook' || args[2] === 'run');
const cachePath = isCached ? `${cacheDirectory}/${subcommand}-${process.arch}-${process.versions.v8}` : undefined;

function readCache(path: string): Buffer | undefined {
  try {
    return readFileSync(path);
  } catch {
    return undefined;
  }
}

function writeCache(path: string, script: Script): void {
  try {
    accessSync(cacheDirectory, constants.W_OK);
    const draft = `${path}.${process.pid}`;
    writeFileSync(draft, script.createCachedData(), { mode: 0o644, flag: 'wx' });
    renameSync(draft, path);
  } catch {
    // A read-only install only starts more slowly.
  }
}

const filename = `${__dirname}/main.cjs`;
const cachedData = cachePath === undefined ? undefined : readCache(cachePath);
const script = new Script(readFileSync(filename, 'latin1'), { filename, cachedData });
const { main } = instantiate(script.runInThisContext(), require, () => __dirname);

main(args).then(({ code, didRealWork }) => {
  if (cachePath && didRealWork && (!cachedData || script.cachedDataRejected)) writeCache(cachePath, script);
  // Output is written synchronously, and taking the heap down in order would only delay the caller.
  process.exit(code);
});
