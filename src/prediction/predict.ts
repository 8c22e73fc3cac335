import { analyze, analyzeArgv } from '../analysis/analyze.ts';
import type { Analysis } from '../analysis/types.ts';
import { Grant, Plan, ROOT } from './grant.ts';
import { Referee } from './referee.ts';
import { StartUp } from './start-up.ts';
import type { PredictionSettings, Scope } from './types.ts';

/** The scope of the process that starts the command: the Bash that runs the source, or the launcher of an argv. */
export function predict(analysis: Analysis, settings: PredictionSettings): Scope {
  const { cwd, env, files, argv, bash, specs } = settings;
  const afresh = (): Analysis => {
    const options = { cwd, env, fs: files(), filesAreCurrent: true, bash, specs };
    return argv ? analyzeArgv(argv, options) : analyze(analysis.source, options);
  };
  const grant = new Grant(new Plan(analysis, afresh), [ROOT]);
  return new Referee(analysis, settings).scopeOf({
    grants: [grant],
    helpers: [],
    open: grant.open && 'except-own-text',
    below: 'own',
    foreseen: true,
    // Start-up code that was not followed may have exported anything.
    environment: analysis.startUp?.hasHoles ? undefined : env,
    startUp: analysis.startUp && new StartUp(analysis, analysis.startUp),
  });
}
