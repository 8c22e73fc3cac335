import { execFileSync } from 'node:child_process';
import { readdirSync } from 'node:fs';
import { basename } from 'node:path';

export const RUNTIME_TABLE = 'src/programs/runtime-table.ts';

const ROOT = new URL('..', import.meta.url);

/** The source of a copy of each runtime's `facts`, for the layers that may not import an adapter. */
export async function runtimeTable(): Promise<string> {
  const names = readdirSync(new URL('src/agents/runtimes', ROOT)).map((file) => basename(file, '.ts'));
  const rows = await Promise.all(
    names.sort().map(async (name) => [name, (await import(`../src/agents/runtimes/${name}.ts`)).facts]),
  );
  const input = `// Generated from the \`facts\` in src/agents/runtimes by \`npm run docs\`.
    import type { RuntimeFacts } from './runtime-facts.ts';

    export const RUNTIMES = ${JSON.stringify(Object.fromEntries(rows))} as const satisfies Record<string, RuntimeFacts>;`;
  const args = ['format', `--stdin-file-path=${RUNTIME_TABLE}`];
  return execFileSync('node_modules/.bin/biome', args, { cwd: ROOT, input, encoding: 'utf8' });
}
