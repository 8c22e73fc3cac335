import { execFileSync, spawnSync } from 'node:child_process';
import { mkdirSync, readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { workspace } from '../workspace.ts';
import { type Job, SAMPLE_PROJECT } from './job.ts';

/** With these, the same work makes the same commits. */
const FIXED_DATES = { GIT_AUTHOR_DATE: '2020-01-01T00:00Z', GIT_COMMITTER_DATE: '2020-01-01T00:00Z' };

export function canRun({ needs = [] }: Job) {
  return needs.every(
    (name) => spawnSync('sh', ['-c', `command -v ${name}`], { env: { PATH: pathFor(needs) } }).status === 0,
  );
}

/** Does the job in plain Bash and then under `guard run`, each time from the same files at the same path. */
export async function runBothWays({ command, files, setup, asks, needs = [] }: Job) {
  let dispose = () => {};
  const space = workspace({}, (cleanUp) => {
    dispose = cleanUp;
  });
  const options = { env: { ...FIXED_DATES, PATH: pathFor(needs) }, timeout: 300_000 };
  const attempt = async (start: typeof space.run) => {
    for (const name of readdirSync(space.root)) rmSync(join(space.root, name), { recursive: true });
    for (const directory of [space.home, space.cwd]) mkdirSync(directory);
    for (const [name, text] of Object.entries({ ...SAMPLE_PROJECT, ...files })) space.write(name, text);
    const prepared = setup === undefined ? undefined : await space.bash(`set -e\n${setup}`, options);
    if (prepared?.failed) throw new Error(`The set-up of \`${command}\` failed: ${prepared.stderr}`);
    const { exitCode, signal, stdout, stderr } = await start(command, options);
    return { exitCode, signal, stdout, stderr: String(stderr).split('\n').sort() };
  };
  const guarded = () => space.guard(['run', ...(asks ? ['--on-ask', 'run'] : []), '--', command], options);
  try {
    return { bash: await attempt(space.bash), guard: await attempt(guarded) };
  } finally {
    dispose();
  }
}

/** The system's directories, Node's, and that of Rust's own cargo, since rustup's needs a home of its own. */
function pathFor(needs: readonly string[]) {
  const directories = ['/usr/bin', '/bin', join(process.execPath, '..')];
  if (needs.includes('cargo')) {
    const sysroot = execFileSync('sh', ['-c', 'rustc --print sysroot 2>/dev/null || true'], { encoding: 'utf8' });
    directories.push(join(sysroot.trim() || '/', 'bin'));
  }
  return [...new Set(directories)].join(':');
}
