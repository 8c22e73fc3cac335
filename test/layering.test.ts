import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { expect, test } from 'vitest';
import { workspace } from './support/workspace.ts';

const LAYERS = ['programs', 'analysis', 'policy', 'prediction', 'supervisor', 'host', 'run', 'agents', 'views', 'cli'];
const PURE = LAYERS.slice(0, 4);

/** The planted files that the project's own lint configuration objects to. */
async function offenders(files: Record<string, string>) {
  const space = workspace({ ...files, 'biome.json': readFileSync('biome.json', 'utf8'), '.gitignore': 'dist/\n' });
  const args = ['lint', '--reporter=github', '--max-diagnostics=none', 'src'];
  const { stdout } = await space.spawn(resolve('node_modules/.bin/biome'), args);
  return [...new Set(stdout.match(/(?<=^::error .*)src\/[^,]+/gm))].sort();
}

test('an import may point down the list of layers, never up', async () => {
  const files: Record<string, string> = {};
  const forbidden: string[] = [];
  for (const [rank, layer] of LAYERS.entries()) {
    for (const [targetRank, target] of LAYERS.entries()) {
      const planted = {
        [`src/${layer}/${target}.ts`]: `export { x } from '../${target}/x.ts';`,
        [`src/${layer}/deep/${target}.ts`]: `export const x = import('../../${target}/deep/x.ts');`,
      };
      Object.assign(files, planted);
      // The supervisor knows no Bash.
      if (targetRank > rank || (layer === 'supervisor' && PURE.includes(target)))
        forbidden.push(...Object.keys(planted));
    }
  }
  expect(await offenders(files)).toEqual(forbidden.sort());
});

test('the pure layers use no Node API', async () => {
  const uses = ["export { x } from 'node:fs';", "export { x } from 'koffi';", 'export const x = process.env;'];
  const plant = (layers: string[]) =>
    layers.flatMap((layer) => uses.map((use, index) => [`src/${layer}/${index}.ts`, use]));
  expect(await offenders(Object.fromEntries(plant(LAYERS)))).toEqual(
    plant([...PURE, 'views'])
      .map(([path]) => path)
      .sort(),
  );
});
