// Calls that a warm supervisor answers.
import { execa } from 'execa';
import {
  bash,
  execute,
  guardRun,
  hookCall,
  interleave,
  peer,
  setting,
  showRatio,
  showSpeedUp,
  withServer,
  works,
  write,
} from './measure.ts';
import { median } from './scorecard/section.ts';

const ROUNDS = 201;
const SLOW_PEER_ROUNDS = 21;
const CALLS_IN_A_TURN = 11;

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
  const other = { ...guard, argv: [safetyNet, 'hook', '--claude-code'] };
  const payload = write('../payload.json', guard.input);
  const turns = Array.from({ length: SLOW_PEER_ROUNDS }, () => ({
    own: timeFromShell(guard.argv, payload, CALLS_IN_A_TURN),
    peers: timeFromShell(other.argv, payload, 1),
  }));
  const [own, peers] = [median(turns.map((turn) => turn.own)), median(turns.map((turn) => turn.peers))];
  showSpeedUp("resident hook, times faster than cc-safety-net's", own, peers, 30);
  const time = interleave(SLOW_PEER_ROUNDS, { guard, other, empty: ['true'] });
  const [warm, slow, empty] = [time.guard, time.other, time.empty].map((each) => each.toFixed(1));
  console.log(`     spawned by Node: ${warm} ms against ${slow} ms, where an empty program takes ${empty} ms`);
}

/** Median milliseconds. Node's own cost of spawning is about a thirtieth of the peer's whole time. */
function timeFromShell(argv: readonly string[], input: string, rounds: number): number {
  const loop = `for _ in {1..${rounds}}; do start=$EPOCHREALTIME; "$@" <"$0" >/dev/null || exit; echo "$start $EPOCHREALTIME"; done`;
  const lines = execute(['bash', '-c', loop, input, ...argv])
    .trim()
    .split('\n');
  return median(lines.map((line) => line.split(' ').map(Number)).map(([start = 0, end = 0]) => (end - start) * 1000));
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
