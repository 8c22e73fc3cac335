// The file that Node starts when no snapshot fits. It loads the bundle through a V8 code cache, one for each subcommand.
import { type Bundle, instantiate } from './bundle.ts';
import { runCached } from './cached-script.ts';

const args = process.argv.slice(2);
const isLaunched = args[0] === '--launched';
const [named = ''] = isLaunched ? args.slice(1) : args;
// The library's far end runs the same code as `run`, and shares its cache.
const subcommand = named === 'library' ? 'run' : named;
// Installing a hook must not fill the cache that answers its calls.
const isCached = /^[a-z]+$/.test(subcommand) && (subcommand !== 'hook' || isLaunched || args[2] === 'run');
const script = runCached(__dirname, subcommand === 'mcp' ? 'mcp' : 'main', isCached ? subcommand : undefined);
const { main } = instantiate(script.value as Bundle, require, () => __dirname);

main(args).then(({ code, didRealWork }) => {
  if (didRealWork) script.save();
  // Output is written synchronously, and taking the heap down in order would only delay the caller.
  process.exit(code);
});
