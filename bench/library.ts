// `check` and `analyze` in a process that is already running, with the real files.
import { readFileSync } from 'node:fs';
import { hostFileSystem } from '../src/host/file-system.ts';
import { EVERYDAY_JOBS } from '../test/support/everyday/index.ts';
import { setting, show, showSpeedUp } from './measure.ts';
import { median, parseLines, quantile, timeInTurns } from './scorecard/section.ts';

const MIN_CALLS = 4000;

export async function measure(corpus?: string): Promise<void> {
  // The library as built, since tsx makes the source slower.
  const { analyze, check, recommended }: typeof import('../src/index.ts') = await import('exec-guard');
  const rows = corpus ? parseLines<{ command: string }>(readFileSync(corpus, 'utf8')) : EVERYDAY_JOBS;
  const passes = Math.ceil(MIN_CALLS / rows.length);
  const commands = Array.from({ length: passes }, () => rows.map(({ command }) => command)).flat();
  const ownEnv = process.env;
  // The peer reads its configuration through the process's environment.
  process.env = setting.env;
  const { checkCommand } = await import('cc-safety-net/api');
  // V8 is still compiling during the first pass, on threads that take turns with the calls.
  for (const pass of ['first pass', 'second pass']) {
    const [checks, analyses, peers] = timeInTurns(commands, [
      (command) => check(command, recommended, { ...setting, fs: hostFileSystem() }),
      (command) => analyze(command, { ...setting, fs: hostFileSystem() }),
      (command) => checkCommand({ command, cwd: setting.cwd }),
    ]);
    showSpeedUp(`check, ${pass}, median, times faster than cc-safety-net`, median(checks), median(peers), 15);
    showSpeedUp(`check, ${pass}, p99, the same`, quantile(checks, 0.99), quantile(peers, 0.99), 15);
    show(`analyze, ${pass}, median ms`, median(analyses), 0.15, `${rows.length} commands`);
  }
  process.env = ownEnv;
}
