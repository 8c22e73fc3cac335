// Builds dist/: the native launcher, the CLI bundle with its code caches, the library, its declarations and the pages.
// `--quick` leaves out caches and declarations. `CC` names the C compiler, and so the launcher's CPU.
import { execFileSync, spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readdirSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { type BuildOptions, build } from 'esbuild';
import { commands } from '../src/cli/commands.ts';
import { lazySpecs } from './lazy-specs.ts';
import { buildPages } from './pages.ts';

const COMMON: BuildOptions = { bundle: true, platform: 'node', target: 'node20', logLevel: 'warning' };

function compileLauncher(executable: 'guard' | 'guard-bash'): void {
  const launched = Object.keys(commands).filter((name) => commands[name]?.launched);
  const sources = readdirSync('native-shims').filter((name) => name.endsWith('.c'));
  const flags = `-std=gnu11 -Os -Wall -Wextra -static -nostdlib -ffreestanding -fno-stack-protector -fno-pie -no-pie
    -fno-asynchronous-unwind-tables -Wl,-z,noexecstack -s`;
  mkdirSync('dist/bin', { recursive: true });
  execFileSync(
    process.env.CC ?? 'cc',
    [
      ...flags.split(/\s+/),
      `-DLAUNCHED_SUBCOMMANDS=${launched.map((name) => JSON.stringify(name)).join(',')}`,
      `-DIS_GUARD_BASH=${Number(executable === 'guard-bash')}`,
      `-DBUILD_NODE=${JSON.stringify(process.execPath)}`,
      `-DBUILD_NODE_SIZE=${statSync(process.execPath).size}`,
      ...sources.map((name) => `native-shims/${name}`),
      '-o',
      `dist/bin/${executable}`,
    ],
    { stdio: 'inherit' },
  );
}

async function bundleCli(): Promise<void> {
  await build({ ...COMMON, entryPoints: ['src/cli/boot.ts'], outfile: 'dist/cli/boot.cjs' });
  const { outputFiles } = await build({
    ...COMMON,
    entryPoints: ['src/cli/main.ts'],
    write: false,
    external: ['koffi'],
    mainFields: ['module', 'main'],
    minify: true,
    plugins: [lazySpecs],
    // boot.ts runs the file as a script and calls the function that it yields. Such a script has no `import()`.
    banner: { js: '(function (module, require, __dirname, __filename) {"use strict";' },
    footer: { js: '})' },
    supported: { 'dynamic-import': false },
    define: { 'import.meta.dirname': '__dirname', 'import.meta.url': 'importMeta.url' },
    inject: ['scripts/import-meta.ts'],
  });
  writeFileSync('dist/cli/main.cjs', asExternalString(outputFiles[0]?.text ?? ''));
  mkdirSync('dist/cli/cache');
}

/** Node keeps one-byte text of a mebibyte or more outside V8's heap, where loading it causes no garbage collection. */
function asExternalString(code: string): string {
  const ascii = code.replace(/[\x80-\uffff]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`);
  return ascii.padEnd(2 ** 20);
}

async function bundleLibrary(): Promise<void> {
  const library: BuildOptions = { ...COMMON, outdir: 'dist/lib', format: 'esm', packages: 'external' };
  await build({ ...library, entryPoints: { index: 'src/index.ts', run: 'src/run/index.ts' } });
  await build({ ...library, entryPoints: { browser: 'src/index.ts' }, platform: 'browser', target: 'es2023' });
}

function fillCodeCaches(): void {
  const home = mkdtempSync(join(tmpdir(), 'guard-build-'));
  for (const [name, { warmUp }] of Object.entries(commands)) {
    if (!warmUp) continue;
    // A failure (no ptrace here, or another CPU's launcher) only leaves the cache to the first real use.
    spawnSync(join(process.cwd(), 'dist/bin/guard'), [name, ...warmUp], {
      cwd: home,
      env: { HOME: home, PATH: '/usr/bin:/bin' },
      stdio: 'ignore',
    });
  }
  rmSync(home, { recursive: true });
}

process.chdir(fileURLToPath(new URL('..', import.meta.url)));
rmSync('dist', { recursive: true, force: true });
compileLauncher('guard');
compileLauncher('guard-bash');
await Promise.all([bundleCli(), bundleLibrary(), buildPages()]);
if (!process.argv.includes('--quick')) {
  fillCodeCaches();
  execFileSync('node_modules/.bin/tsc', ['-p', 'tsconfig.build.json'], { stdio: 'inherit' });
}
