import { readdirSync } from 'node:fs';
import { basename, resolve } from 'node:path';
import type { Plugin } from 'esbuild';
import { indexSpecs } from '../src/programs/spec-index.ts';
import { BUILT_IN_SPECS } from '../src/programs/specs/index.ts';

const SPECS = 'src/programs/specs';

/** Evaluating every spec would be a good part of a cold start, and a command needs a few. */
export const lazySpecs: Plugin = {
  name: 'lazy-specs',
  setup(build) {
    build.onLoad({ filter: /programs\/built-in-spec\.ts$/ }, async () => ({ contents: await lookupByName() }));
  },
};

interface Home {
  /** An expression that loads a list of specs. */
  readonly list: string;
  readonly position: number;
}

async function lookupByName(): Promise<string> {
  const homes = await findHomes();
  const lists = [...new Set([...homes.values()].map(({ list }) => list))];
  const rows = [...indexSpecs(BUILT_IN_SPECS)].map(([name, spec]) => {
    const { list, position } = homes.get(spec) as Home;
    return `\n${name}\t${lists.indexOf(list)}\t${position}\t`;
  });
  // One string costs nothing to load, where a table of a thousand names does.
  return `
    const LISTS = [${lists.map((list) => `() => ${list}`)}];
    const ROWS = ${JSON.stringify(rows.join(''))};
    const found = new Map();
    const rowOf = (name) => (/\\s/.test(name) ? -1 : ROWS.indexOf('\\n' + name + '\\t'));
    export const hasBuiltInSpec = (name) => found.has(name) || rowOf(name) >= 0;
    export function builtInSpec(name) {
      if (found.has(name)) return found.get(name);
      const start = rowOf(name);
      if (start < 0) return undefined;
      const [, list, position] = ROWS.slice(start).split('\\t', 3);
      found.set(name, LISTS[list]()[position]);
      return found.get(name);
    }`;
}

/** For each spec, a file that exports it: an index only when no other does. */
async function findHomes(): Promise<Map<unknown, Home>> {
  const rank = (file: string) => (basename(file) === 'index.ts' ? file.split('/').length : Infinity);
  const files = readdirSync(SPECS, { recursive: true, encoding: 'utf8' }).filter((file) => file.endsWith('.ts'));
  const specs = new Set<unknown>(BUILT_IN_SPECS);
  const homes = new Map<unknown, Home>();
  for (const file of files.sort().sort((a, b) => Math.sign(rank(a) - rank(b)) || 0)) {
    for (const [name, value] of Object.entries(await import(resolve(SPECS, file)))) {
      const list = `[require('./specs/${file}').${name}].flat()`;
      for (const [position, spec] of [value].flat().entries()) if (specs.has(spec)) homes.set(spec, { list, position });
    }
  }
  return homes;
}
