// Builds dist/: the native launcher, the CLI bundle with its snapshots and code caches, the library, its declarations and the pages.
// `--quick` leaves out code caches and declarations. `CC` names the C compiler, and so the launcher's CPU.
import { execFileSync, spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readdirSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { machine, tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { type BuildOptions, build, type Plugin } from 'esbuild';
import { commands } from '../src/cli/commands.ts';
import { SLOT_COUNT } from '../src/cli/server/directory.ts';
import { lazySpecs } from './lazy-specs.ts';
import { noticesOf, type Output, recordOutputs } from './notices.ts';
import { buildPages } from './pages.ts';
import { requireExternals } from './require-externals.ts';
import { onlyPartsOf, SNAPSHOTS, SUPERVISORS_SNAPSHOT } from './snapshots.ts';

const COMPILER = process.env.CC ?? 'cc';
const bundled: Output[] = [];
const recorder = recordOutputs(bundled);
const COMMON: BuildOptions = {
  bundle: true,
  platform: 'node',
  target: 'node20',
  logLevel: 'warning',
  plugins: [recorder],
};
/** Node keeps one-byte text of a mebibyte or more outside V8's heap, where loading it causes no garbage collection. */
const EXTERNAL_STRING_LENGTH = 2 ** 20;

function compileLauncher(executable: 'guard' | 'guard-bash' | 'guard-bash-sandbox'): void {
  const routes = Object.entries(commands).flatMap(
    ([name, { launched = false, readsInput = false, server = 'none', action = '', snapshot = '' }]) =>
      launched || snapshot
        ? `{"${name}","${action}","${snapshot}",${launched},${readsInput},${server.toUpperCase()}}`
        : [],
  );
  const sources = readdirSync('native-shims').filter((name) => name.endsWith('.c'));
  const flags = `-std=gnu11 -Os -Wall -Wextra -static -nostdlib -ffreestanding -fno-stack-protector -fno-pie -no-pie
    -fno-asynchronous-unwind-tables -Wl,-z,noexecstack -s`;
  mkdirSync('dist/bin', { recursive: true });
  execFileSync(
    COMPILER,
    [
      ...flags.split(/\s+/),
      `-DSUBCOMMAND_ROUTES=${routes.join(',')}`,
      `-DSERVER_SLOTS=${SLOT_COUNT}`,
      `-DSUPERVISORS_SNAPSHOT="${SUPERVISORS_SNAPSHOT}"`,
      `-DSNAPSHOT_NAMES=${SNAPSHOTS.map((name) => `"${name}"`)}`,
      `-DIS_GUARD_BASH=${Number(executable !== 'guard')}`,
      `-DIS_SANDBOXED=${Number(executable === 'guard-bash-sandbox')}`,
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
  await build({
    ...COMMON,
    entryPoints: ['src/cli/boot.ts', 'src/cli/snapshot.ts', 'src/cli/trim-snapshot.ts'],
    outdir: 'dist/cli',
    outExtension: { '.js': '.cjs' },
  });
  // The MCP libraries are large, so only that command's copy of the bundle holds them.
  const [main, mcp] = await Promise.all([bundleMain([], ['@modelcontextprotocol/server', 'zod']), bundleMain([], [])]);
  writeFileSync('dist/cli/main.cjs', main.padEnd(EXTERNAL_STRING_LENGTH));
  writeFileSync('dist/cli/mcp.cjs', mcp);
  for (const snapshot of SNAPSHOTS) {
    // That parser only finds the line of a fault in a policy file.
    writeFileSync(`dist/cli/${snapshot}.cjs`, await bundleMain([onlyPartsOf(snapshot)], ['toml-eslint-parser']));
  }
  mkdirSync('dist/cli/cache');
  // npm packs no empty directory.
  writeFileSync('dist/cli/cache/.keep', '');
}

async function bundleMain(plugins: Plugin[], external: string[]): Promise<string> {
  const { outputFiles } = await build({
    ...COMMON,
    entryPoints: ['src/cli/main.ts'],
    write: false,
    external: ['koffi', 'yaml', ...external],
    mainFields: ['module', 'main'],
    minify: true,
    plugins: [recorder, lazySpecs, ...plugins],
    // The file is run as a script, and yields the function that bundle.ts calls. Such a script has no `import()`.
    banner: { js: '(function (module, require, importMeta) {"use strict";' },
    footer: { js: '})' },
    supported: { 'dynamic-import': false },
    define: { 'import.meta': 'importMeta' },
  });
  return asAscii(outputFiles[0]?.text ?? '');
}

/** Ink awaits at its top level, so it cannot be part of the CLI's script. Its own yields an async function. */
async function bundleTui(): Promise<void> {
  const { outputFiles } = await build({
    ...COMMON,
    entryPoints: ['src/cli/tui/main.tsx'],
    write: false,
    format: 'esm',
    minify: true,
    mainFields: ['module', 'main'],
    plugins: [recorder, lazySpecs, requireExternals],
    banner: { js: '(async function (require, importMeta) {"use strict";' },
    footer: { js: '})' },
    supported: { 'dynamic-import': false },
    define: { 'import.meta': 'importMeta', 'process.env.NODE_ENV': '"production"' },
  });
  mkdirSync('dist/cli', { recursive: true });
  writeFileSync('dist/cli/tui.cjs', asAscii(outputFiles[0]?.text ?? ''));
}

/** V8 stores such code in half the space. */
function asAscii(code: string): string {
  return code.replace(/[\x80-\uffff]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`);
}

async function bundleLibrary(): Promise<void> {
  const library: BuildOptions = { ...COMMON, outdir: 'dist/lib', format: 'esm', packages: 'external' };
  await build({ ...library, entryPoints: { index: 'src/index.ts', run: 'src/run/index.ts' } });
  await build({ ...library, entryPoints: { browser: 'src/index.ts' }, platform: 'browser', target: 'es2023' });
}

function fillCodeCaches(): void {
  const home = mkdtempSync(join(tmpdir(), 'guard-build-'));
  // The launcher takes no snapshot for a Node behind a script.
  const node = join(home, 'node');
  writeFileSync(node, '#!/bin/sh\nexec "$REAL_NODE" "$@"\n', { mode: 0o755 });
  for (const [name, { warmUp, warmUpInput }] of Object.entries(commands)) {
    if (!warmUp) continue;
    // A failure (no ptrace here) only leaves the cache to the first real use.
    spawnSync(join(process.cwd(), 'dist/bin/guard'), [`--node=${node}`, name, ...warmUp], {
      cwd: home,
      env: { HOME: home, PATH: '/usr/bin:/bin', REAL_NODE: process.execPath, GUARD_SERVER: 'off' },
      input: warmUpInput ?? '',
    });
  }
  rmSync(home, { recursive: true });
}

process.chdir(fileURLToPath(new URL('..', import.meta.url)));
rmSync('dist', { recursive: true, force: true });
compileLauncher('guard');
compileLauncher('guard-bash');
compileLauncher('guard-bash-sandbox');
await Promise.all([bundleCli(), bundleTui(), bundleLibrary(), buildPages()]);
writeFileSync('dist/THIRD-PARTY-NOTICES.txt', noticesOf(bundled));
// Another CPU's launcher makes its snapshot on first use. Started here, it would be read as a shell script.
const runsHere = execFileSync(COMPILER, ['-dumpmachine'], { encoding: 'utf8' }).startsWith(machine());
if (runsHere) spawnSync('dist/bin/guard', ['--snapshot'], { stdio: ['ignore', 'ignore', 'inherit'] });
if (!process.argv.includes('--quick')) {
  if (runsHere) fillCodeCaches();
  execFileSync('node_modules/.bin/tsc', ['-p', 'tsconfig.build.json'], { stdio: 'inherit' });
}
