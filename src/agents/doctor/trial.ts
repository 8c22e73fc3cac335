import { existsSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { analyze } from '../../analysis/analyze.ts';
import type { Environment } from '../../analysis/types.ts';
import { ExitCode } from '../../run/exit-codes.ts';
import { run } from '../../run/index.ts';
import { type Diagnosis, ok, problem } from './diagnosis.ts';

const TOPIC = 'supervision';
const PATIENCE_MS = 20_000;
const FIX =
  "deal with what is reported below; under CPU emulation use a native image, and in a runtime's sandbox rely on its hook";

/** Runs two harmless programs of which one is predicted, and looks at the disk to see what became of each. */
export async function trySupervision({ PATH }: Environment): Promise<Diagnosis> {
  let cwd: string | undefined;
  try {
    cwd = mkdtempSync(join(tmpdir(), 'guard-doctor-'));
    return await tryIn(cwd, { PATH: `/usr/bin:/bin:${PATH ?? ''}`, HOME: cwd });
  } catch (error) {
    const cause = (error as Error).message.replace(/^guard: /, '');
    return problem(TOPIC, cause, cwd === undefined ? 'set TMPDIR to a directory that you can write to' : FIX);
  } finally {
    if (cwd !== undefined) rmSync(cwd, { recursive: true, force: true });
  }
}

async function tryIn(cwd: string, env: Environment): Promise<Diagnosis> {
  const analysis = analyze('mkdir predicted', { cwd, env });
  const options = { analysis, cwd, env, timeout: PATIENCE_MS };
  const { execs, timedOut, exitCode, stderr } = await run('mkdir predicted; mkdir refused', options);
  if (exitCode === ExitCode.failed) throw new Error(stderr);
  const [first, second] = execs;
  if (timedOut) return problem(TOPIC, `a trial run hung for ${PATIENCE_MS / 1000} seconds`, FIX);
  if (first?.status !== 'predicted' || !existsSync(join(cwd, 'predicted')))
    return problem(TOPIC, 'a predicted exec was not seen, or did not run', FIX);
  if (!second?.refused || existsSync(join(cwd, 'refused'))) return problem(TOPIC, 'a refusal had no effect', FIX);
  return ok(TOPIC, 'in a real run, a predicted exec was seen and ran, and an unpredicted one was refused');
}
