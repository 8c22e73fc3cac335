// The script from which Node builds a start-up snapshot, as native-shims/snapshot.c asks it to.
import { readFileSync, realpathSync } from 'node:fs';
import { createRequire, isBuiltin } from 'node:module';
import { dirname } from 'node:path';
import { setFlagsFromString, startupSnapshot } from 'node:v8';
import { type Bundle, instantiate } from './bundle.ts';
import type { Snapshot } from './commands.ts';

let directory: string | undefined;

function ownDirectory(): string {
  if (directory === undefined)
    throw new Error('a module asked where it is while it loaded, which no snapshot can know');
  return directory;
}

function load(id: string): unknown {
  return isBuiltin(id) ? require(id) : createRequire(`${ownDirectory()}/`)(id);
}

/** The modules that a rehearsal used have seen this machine, and are dropped. Only their compiled code is kept. */
async function fill(node: string, dist: string, snapshot: Snapshot): Promise<void> {
  // A version manager's shim may start another Node tomorrow.
  if (realpathSync(node) !== process.execPath) throw new Error(`${node} only stands in for Node`);
  // A function that got machine code here would be compiled to it again in every call.
  setFlagsFromString('--no-sparkplug');
  // biome-ignore lint/security/noGlobalEval: a snapshot cannot hold a script of node:vm
  const bundle: Bundle = globalThis.eval(readFileSync(`${dist}/cli/${snapshot}.cjs`, 'latin1'));
  await (await instantiate(bundle, load, () => `${dist}/cli`).warmUps[snapshot]()).rehearse();
  const { main, warmUps } = instantiate(bundle, load, ownDirectory);
  await (await warmUps[snapshot]()).prepare();
  setFlagsFromString('--sparkplug');
  startAs(main);
}

function startAs(main: ReturnType<typeof instantiate>['main']): void {
  startupSnapshot.setDeserializeMainFunction(async () => {
    const [, boot = '', ...args] = process.argv;
    directory = dirname(boot);
    process.exit((await main(args)).code);
  });
}

const [node = '', dist = '', snapshot] = process.argv.slice(2);
fill(node, dist, snapshot as Snapshot);
