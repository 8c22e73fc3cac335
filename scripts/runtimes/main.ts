// Tries guard's hooks in the real runtimes: `npm run try-runtimes -- DIRECTORY [TRIAL...]`, as docs/agents.md describes.
import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { RECIPES } from './recipes.ts';

const REPOSITORY = fileURLToPath(new URL('../..', import.meta.url));

/** A read-only system with no network, empty homes, and none of this machine's own settings for a runtime. */
function sandbox(directory: string): string[] {
  const hidden = ['/tmp', '/var/tmp', '/run', '/home', '/root', '/etc/claude-code', '/etc/codex', '/etc/gemini-cli'];
  const node = dirname(process.execPath);
  return [
    ...'--unshare-all --die-with-parent --new-session --uid 1000 --gid 1000 --cap-drop ALL'.split(' '),
    ...'--ro-bind / / --dev /dev --proc /proc --clearenv --setenv HOME /home/decoy --setenv LANG C.UTF-8'.split(' '),
    ...hidden.filter(existsSync).flatMap((path) => ['--tmpfs', path]),
    ...[REPOSITORY, directory, node].flatMap((path) => ['--ro-bind', path, path]),
    ...['--setenv', 'PATH', `${directory}/node/bin:${node}:/usr/bin:/bin`, '--chdir', REPOSITORY],
  ];
}

const [given, ...chosen] = process.argv.slice(2);
if (!given || chosen.some((name) => !Object.hasOwn(RECIPES, name))) {
  console.error(`Usage: npm run try-runtimes -- DIRECTORY [${Object.keys(RECIPES).join('|')}]...`);
  process.exit(2);
}
const directory = resolve(given);
for (const name of chosen.length > 0 ? chosen : Object.keys(RECIPES)) {
  const program = join(directory, 'node_modules/.bin', RECIPES[name]?.runtime ?? '');
  if (!existsSync(program)) {
    console.log(`${name}: not tried, since ${program} is missing`);
    process.exitCode = 1;
    continue;
  }
  const trial = [process.execPath, '--import', 'tsx', 'scripts/runtimes/trial.ts', name, program];
  const { status, error } = spawnSync('bwrap', [...sandbox(directory), '--', ...trial], { stdio: 'inherit' });
  if (error) throw error;
  if (status !== 0) process.exitCode = 1;
}
