import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { analyze } from '../../src/analysis/analyze.ts';
import { hostFileSystem } from '../../src/host/file-system.ts';
import { recommended } from '../../src/policy/policy.ts';
import { predict } from '../../src/prediction/predict.ts';
import type { Exec, Scope } from '../../src/prediction/types.ts';
import { type Figure, median } from './section.ts';

const MAX_MICROSECONDS = 100;
const ROUNDS = 10_000;
const LONG_RUN = 100_000;
const MAX_GROWTH_MB = 1;

const cwd = process.cwd();
const padding = Array.from({ length: 40 }, (_, index) => [`VARIABLE_${index}`, 'a value of the usual length']);
const env = { ...Object.fromEntries(padding), PATH: '/usr/local/bin:/usr/bin:/bin', HOME: '/home/dev' };
const environ = Object.entries(env).map(([name, value]) => `${name}=${value}\0`);

/** The time that JavaScript takes to judge one exec, with the policy on and the real files. Nothing is run. */
export function measure(): Figure[] {
  const script = Array.from({ length: ROUNDS }, (_, line) => `cat "$PPID/file${line}"`).join('\n');
  const loop = scopeOf('while read -r f; do cat "$f"; done');
  const belowMake = scopeOf('make').judge(execOf(['make'])).next;
  return [
    time('an exec in a loop', loop, (round) => ['cat', `file${round}`]),
    time('an exec in a script of 10,000 lines', scopeOf(script), (round) => ['cat', `1/file${round}`]),
    time('an exec below an open program', belowMake, (round) => ['rm', '-f', `build/${round}.o`]),
    growth(loop),
  ];
}

function scopeOf(source: string): Scope {
  const settings = { mode: 'enforce', clearance: { policy: recommended }, cwd, env, files: hostFileSystem } as const;
  return predict(analyze(source, { cwd, env, fs: hostFileSystem() }), settings);
}

function execOf(argv: string[]): Exec {
  return { path: `/usr/bin/${argv[0]}`, argv, cwd, environ: environ.join('') };
}

function time(name: string, scope: Scope, argvOf: (round: number) => string[]): Figure {
  const times = Array.from({ length: ROUNDS }, (_, round) => {
    const exec = execOf(argvOf(round));
    const start = performance.now();
    const { refusal } = scope.judge(exec);
    if (refusal) throw new Error(`${exec.argv.join(' ')}: ${refusal.why}`);
    return 1000 * (performance.now() - start);
  });
  const target = [`under ${MAX_MICROSECONDS} µs`, median(times) < MAX_MICROSECONDS] as const;
  return { name: `median, ${name}`, value: `${median(times).toFixed(0)} µs`, target };
}

function growth(scope: Scope): Figure {
  setFlagsFromString('--expose-gc');
  const collect = runInNewContext('gc');
  const heap = (): number => {
    collect();
    return process.memoryUsage().heapUsed / 2 ** 20;
  };
  const before = heap();
  for (let round = 0; round < LONG_RUN; round++) {
    scope.judge({ ...execOf(['cat', `file${round}`]), environ: `ROUND=${round}\0` });
  }
  const grown = heap() - before;
  const target = [`under ${MAX_GROWTH_MB} MB`, grown < MAX_GROWTH_MB] as const;
  return { name: 'heap growth over 100,000 execs', value: `${grown.toFixed(2)} MB`, target };
}
