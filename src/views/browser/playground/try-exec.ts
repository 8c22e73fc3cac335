import { analyze } from '../../../analysis/analyze.ts';
import { admit } from '../../../policy/clearance.ts';
import { PROJECT } from '../../../policy/guards/example-project.ts';
import type { Policy } from '../../../policy/policy.ts';
import { toEnviron } from '../../../prediction/environment.ts';
import { predict } from '../../../prediction/predict.ts';
import type { Verdict } from '../../../prediction/types.ts';
import type { FileSystem } from '../../../programs/file-system.ts';
import { ELF } from '../../../programs/memory-fs.ts';
import { resolvePath } from '../../../programs/paths.ts';
import { isKnown } from '../../../programs/word.ts';
import { WORLD, world } from './world.ts';

/** What the supervisor would say if the shell that runs `source` tried this exec, or why there is nothing to say. */
export function tryExec(source: string, policy: Policy, typed: string): Verdict | string {
  const [first, ...others] = analyze(typed, WORLD).invocations.filter(({ parent }) => parent === undefined);
  const argv = first?.argv ?? [];
  const [name] = argv;
  if (!isKnown(name) || !argv.every(isKnown) || others.length > 0) return 'Type one program and its arguments.';

  // The example project has few programs, so the one that is tried is installed first.
  const path = resolvePath(name.includes('/') ? PROJECT : '/usr/bin', name);
  const options = WORLD.fs?.stat(path) ? WORLD : world({ [path.replace(/^\/bin\//, '/usr/bin/')]: ELF });
  const analysis = analyze(source, options);
  const { obstacles, clearance } = admit(analysis, policy, options);
  if (obstacles.length > 0) return 'The policy stops the command before it starts, so no exec is reached.';

  const { env = {}, fs } = options;
  const scope = predict(analysis, { mode: 'enforce', clearance, cwd: PROJECT, env, files: () => fs as FileSystem });
  return scope.judge({ path, argv, cwd: PROJECT, environ: toEnviron(env) });
}
