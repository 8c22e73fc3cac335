// The table of docs/performance.md.
import { cpus, loadavg, release } from 'node:os';
import { parseArgs } from 'node:util';
import buildIfStale from '../test/support/build.ts';

const SECTIONS: Readonly<Record<string, () => Promise<{ measure(corpus?: string): void | Promise<void> }>>> = {
  start: () => import('./start.ts'),
  resident: () => import('./resident.ts'),
  sandbox: () => import('./sandbox.ts'),
  exec: () => import('./exec.ts'),
  builds: () => import('./builds.ts'),
  library: () => import('./library.ts'),
  wide: () => import('./wide.ts'),
};

const { values, positionals } = parseArgs({ allowPositionals: true, options: { corpus: { type: 'string' } } });
if (positionals.some((name) => !Object.hasOwn(SECTIONS, name))) {
  console.error(`Usage: npm run bench -- [--corpus FILE] [${Object.keys(SECTIONS).join('|')}]...`);
  console.error('FILE holds {"command"} lines, on which the library is timed.');
  process.exit(2);
}

buildIfStale();
const [load = 0] = loadavg();
console.log(
  `${cpus().length} × ${cpus()[0]?.model}, Linux ${release()}, Node ${process.version}, load ${load.toFixed(1)}`,
);
for (const [name, loadSection] of Object.entries(SECTIONS)) {
  if (positionals.length > 0 && !positionals.includes(name)) continue;
  console.log(`\n${name}`);
  await (await loadSection()).measure(values.corpus);
}
