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

type Space = ReturnType<typeof workspace>;
type Use<Result> = (space: Space, options: ReturnType<typeof optionsFor>) => Promise<Result>;

/** Does the job in plain Bash and then under `guard run`, each time from the same files at the same path. */
export function runBothWays(job: Job, guardOptions: readonly string[] = []) {
  const { command, asks } = job;
  const outcomeOf = ({ exitCode, signal, stdout, stderr }: Awaited<ReturnType<Space['run']>>) => ({
    exitCode,
    signal,
    stdout,
    stderr: String(stderr).split('\n').sort(),
  });
  return inFreshCopy(job, async (space, options) => {
    const bash = outcomeOf(await space.bash(command, options));
    await layOut(job, space);
    const args = ['run', ...guardOptions, ...(asks ? ['--on-ask', 'run'] : []), '--', command];
    return { bash, guard: outcomeOf(await space.guard(args, options)) };
  });
}

/** Lends a new workspace that holds the job's files, already set up. */
export async function inFreshCopy<Result>(job: Job, use: Use<Result>) {
  let dispose = () => {};
  const space = workspace({}, (cleanUp) => {
    dispose = cleanUp;
  });
  try {
    await layOut(job, space);
    return await use(space, optionsFor(job));
  } finally {
    dispose();
  }
}

async function layOut(job: Job, space: Space) {
  const { command, files, setup } = job;
  for (const name of readdirSync(space.root)) rmSync(join(space.root, name), { recursive: true });
  for (const directory of [space.home, space.cwd]) mkdirSync(directory);
  for (const [name, text] of Object.entries({ ...SAMPLE_PROJECT, ...files })) space.write(name, text);
  const prepared = setup === undefined ? undefined : await space.bash(`set -e\n${setup}`, optionsFor(job));
  if (prepared?.failed) throw new Error(`The set-up of \`${command}\` failed: ${prepared.stderr}`);
}

function optionsFor({ needs = [] }: Job) {
  return { env: { ...FIXED_DATES, PATH: pathFor(needs) }, timeout: 300_000 };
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
