// Calls that a warm supervisor answers.
import { execa } from 'execa';
import {
  bash,
  guardRun,
  hookCall,
  interleave,
  peer,
  setting,
  showRatio,
  showSpeedUp,
  withServer,
  works,
} from './measure.ts';
import { median } from './scorecard/section.ts';

const ROUNDS = 201;
const SLOW_PEER_ROUNDS = 21;

export async function measure(): Promise<void> {
  withServer(() => {
    besideBubblewrap();
    besideSafetyNet();
  });
  await besideExeca();
}

function besideBubblewrap(): void {
  const bwrap = peer('bwrap');
  const sandboxed = (source: string) => [bwrap ?? '', '--ro-bind', '/', '/', ...bash(source)];
  if (!bwrap || !works('bwrap', sandboxed('true'))) return;
  for (const source of ['true', 'ls']) {
    const time = interleave(ROUNDS, { guard: guardRun(source), bwrap: sandboxed(source) });
    showRatio(`resident run -- ${source}, over bwrap`, time.guard, time.bwrap, 1);
  }
}

function besideSafetyNet(): void {
  const safetyNet = peer('cc-safety-net');
  if (!safetyNet) return;
  const guard = hookCall('git status');
  const time = interleave(SLOW_PEER_ROUNDS, { guard, peer: { ...guard, argv: [safetyNet, 'hook', '--claude-code'] } });
  showSpeedUp("resident hook, times faster than cc-safety-net's", time.guard, time.peer, 30);
}

async function besideExeca(): Promise<void> {
  const { run }: typeof import('../src/run/index.ts') = await import(
    new URL('../dist/lib/run.js', import.meta.url).href
  );
  const timeOf = async (call: () => Promise<unknown>) => {
    const start = performance.now();
    await call();
    return performance.now() - start;
  };
  const times = { guard: [] as number[], execa: [] as number[] };
  for (let round = 0; round < ROUNDS; round++) {
    times.guard.push(await timeOf(() => run('true', setting)));
    times.execa.push(await timeOf(() => execa('bash', ['-c', 'true'], { ...setting, extendEnv: false })));
  }
  showRatio('repeated library run, over execa', median(times.guard), median(times.execa), 1.5);
}
