// The work that is done once, for the snapshot of the commands that supervise, and so by no call.
import { analyze } from '../../analysis/analyze.ts';
import { admit } from '../../policy/clearance.ts';
import { exampleProject } from '../../policy/guards/example-project.ts';
import { recommended } from '../../policy/policy.ts';
import { settingOf } from '../../policy/scene.ts';
import { toEnviron } from '../../prediction/environment.ts';
import { predict } from '../../prediction/predict.ts';
import { planSandbox, rulesOf } from '../../prediction/sandbox/plan.ts';
import { sealedPlaces } from '../../prediction/sandbox/sealed.ts';
import { showWord } from '../../programs/word.ts';
import { EVERYDAY_COMMANDS } from './everyday.ts';
import { hookCall, rehearseCalls } from './stage.ts';

/** What is supervised is often a build, whose scripts use more of the language. */
const COMMANDS = [
  ...EVERYDAY_COMMANDS,
  'timeout 5 npm test; make; python3 -m pytest',
  `sh -c 'set -e; f () { test "x$1" != x || return 1; }; if (f \${A+y}) >/dev/null; then :; else exit 1; fi
     case \`expr $(( 1 + 1 ))\` in *2) eval "n=\\$A"; printf %s "\${n:-a}";; esac; while read -r a; do unset n; done <a'`,
];

export function rehearse(): Promise<void> {
  const source = COMMANDS.join('\n');
  return rehearseCalls([{ args: ['explain', '--', source] }, hookCall(source)]);
}

/** Loads modules and fills tables. What this leaves behind serves every later call, so it touches nothing real. */
export async function prepare(): Promise<void> {
  await import('../launched.ts');
  await import('../server/worker.ts');
  await import('../commands/run.ts');
  await import('../commands/bash.ts');
  await import('../commands/library.ts');
  for (const source of COMMANDS) judgeInExampleProject(source);
}

function judgeInExampleProject(source: string): void {
  const project = exampleProject();
  const { cwd, env, fs } = project as Required<typeof project>;
  const analysis = analyze(source, project);
  const { clearance } = admit(analysis, recommended, project);
  const scope = predict(analysis, { mode: 'enforce', clearance, cwd, env, files: () => fs });
  const site = { ...settingOf(project), env, fs, ownPaths: [] };
  rulesOf(planSandbox(analysis, {}, { ...site, sealed: sealedPlaces(site) }), site);
  for (const { program, argv } of analysis.invocations) {
    scope.judge({ path: `/usr/bin/${program}`, argv: argv.map(showWord), cwd, environ: toEnviron(env) });
  }
}
