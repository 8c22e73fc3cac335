// The work that is done once, for the start-up snapshot, and so by no call.
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { analyze } from '../analysis/analyze.ts';
import { configDirectory } from '../host/directories.ts';
import { check } from '../policy/check.ts';
import { admit } from '../policy/clearance.ts';
import { exampleProject } from '../policy/guards/example-project.ts';
import { recommended } from '../policy/policy.ts';
import { settingOf } from '../policy/scene.ts';
import { toEnviron } from '../prediction/environment.ts';
import { predict } from '../prediction/predict.ts';
import { planSandbox, rulesOf } from '../prediction/sandbox/plan.ts';
import { sealedPlaces } from '../prediction/sandbox/sealed.ts';
import { showWord } from '../programs/word.ts';
import type { Caller } from './command.ts';
import { commands } from './commands.ts';
import { dispatch } from './dispatch.ts';

/** Analysed, never run. Between them they use the syntax and the programs of most calls. */
const EVERYDAY_COMMANDS = [
  'git status --short && git log --oneline -5 | head -3; git diff HEAD~1 -- src | tail -n 20',
  `git add -A && git commit -m "$(cat <<'EOF'\nText\nEOF\n)" && git push origin feature`,
  'cd src && ls -la ~ *.ts; grep -rn "x" . 2>/dev/null | sort | uniq -c | wc -l || true',
  `find . -name '*.ts' -type f | xargs cat; sed -n '1,5p' README.md > /tmp/out 2>&1`,
  'for f in a "$PWD"/*; do if [ -f "$f" ]; then echo "$f: $?"; fi; done; export A=1; B=2 env true',
  'mkdir -p build/a && cp README.md build/a && rm -rf build; timeout 5 npm test; make; python3 -m pytest',
  `cat a | python3 -c 'import json, sys\nfor k in json.load(sys.stdin)["a"]:\n  if k > 1: x = open("b"); print(f"{k}", end="")'`,
  `awk '$1 > 1 { print $2 }' a; perl -pi -e 's/a/b/g' a`,
];

const EVERYDAY_POLICY = '[[rules]]\ndecision = "ask"\ncommand = "git push"\noptions = ["--tags"]\n';

/** Runs the commands that need no launcher on the real machine, so that their code is compiled. */
export async function rehearse(): Promise<void> {
  const home = mkdtempSync(`${tmpdir()}/guard-`);
  const configuration = configDirectory({ HOME: home });
  mkdirSync(configuration, { recursive: true });
  writeFileSync(`${configuration}/config.toml`, EVERYDAY_POLICY);
  for (const [name, { launched, warmUp, warmUpInput = '' }] of Object.entries(commands)) {
    if (warmUp && !launched) await dispatch([name, ...warmUp], silentCaller(home, warmUpInput));
  }
  rmSync(home, { recursive: true });
}

/** Loads modules and fills tables. What this leaves behind serves every later call, so it touches nothing real. */
export async function prepare(): Promise<void> {
  await import('./launched-caller.ts');
  await import('../supervisor/launcher.ts');
  await import('./server/worker.ts');
  for (const { launched, warmUp, load, loadParts } of Object.values(commands)) {
    if (launched || warmUp) await Promise.all([load(), loadParts?.()]);
  }
  for (const source of EVERYDAY_COMMANDS) judgeInExampleProject(source);
}

function judgeInExampleProject(source: string): void {
  const project = exampleProject();
  const { cwd, env, fs } = project as Required<typeof project>;
  check(source, recommended, project);
  const analysis = analyze(source, project);
  const { clearance } = admit(analysis, recommended, project);
  const scope = predict(analysis, { mode: 'enforce', clearance, cwd, env, files: () => fs });
  const site = { ...settingOf(project), env, fs, ownPaths: [] };
  rulesOf(planSandbox(analysis, {}, { ...site, sealed: sealedPlaces(site) }), site);
  for (const { program, argv } of analysis.invocations) {
    scope.judge({ path: `/usr/bin/${program}`, argv: argv.map(showWord), cwd, environ: toEnviron(env) });
  }
}

function silentCaller(home: string, input: string): Caller {
  const pieces = [Buffer.from(input)];
  return {
    cwd: home,
    env: { HOME: home, PATH: '/usr/bin:/bin' },
    out: (): void => {},
    err: (): void => {},
    read: () => pieces.pop() ?? Buffer.alloc(0),
    isTerminal: () => false,
    resolve: (path) => path,
  };
}
