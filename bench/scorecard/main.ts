import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { parseArgs } from 'node:util';
import type { Figure, Section } from './section.ts';

const SECTIONS: Readonly<Record<string, () => Promise<{ measure: Section }>>> = {
  analysis: () => import('./analysis.ts'),
  generated: () => import('./generated.ts'),
  policy: () => import('./policy.ts'),
  judging: () => import('./judging.ts'),
  'bash-spec': () => import('./bash-spec.ts'),
  everyday: () => import('./everyday.ts'),
  sandbox: () => import('./sandbox.ts'),
  lock: () => import('./lock.ts'),
  runtime: () => import('./runtime.ts'),
};

const { values, positionals } = parseArgs({ allowPositionals: true, options: { list: { type: 'boolean' } } });
const [directory, ...chosen] = positionals;
if (directory === undefined || !existsSync(directory) || chosen.some((name) => !Object.hasOwn(SECTIONS, name))) {
  console.error(`Usage: npm run scorecard -- DIR [--list] [${Object.keys(SECTIONS).join('|')}]...`);
  console.error('DIR is the directory of the corpora. --list prints the cases that count against each figure.');
  process.exit(2);
}

for (const [name, load] of Object.entries(SECTIONS)) {
  if (chosen.length > 0 && !chosen.includes(name)) continue;
  console.log(`\n${name}`);
  const { measure } = await load();
  for (const figure of await measure(resolve(directory))) print(figure);
}

function print({ name, value, target, cases = [] }: Figure): void {
  const verdict = target ? `${target[1] ? 'met' : 'MISSED'}: ${target[0]}` : '';
  console.log(`  ${name.padEnd(52)} ${value.padEnd(24)} ${verdict}`.trimEnd());
  if (values.list) for (const text of cases) console.log(text.replace(/^/gm, '      '));
  if (target?.[1] === false) process.exitCode = 1;
}
