// Endurance: one run of 100,000 execs, 100,000 calls to a server, and 200 calls of run() at once. The last needs about 3 GB of memory.
import { readdirSync, readFileSync } from 'node:fs';
import { SLOT_COUNT } from '../src/cli/server/directory.ts';
import { run } from '../src/run/index.ts';
import { execute, GUARD, setting, show, supervisorStatus, withServer } from './measure.ts';

const CALLS = 200;

const sample = `${supervisorStatus('VmRSS')}; ${supervisorStatus('FDSize')}`;
const long = `for round in {1..10}; do seq 10000 | xargs -P2 -n1 /bin/true; ${sample}; done`;

showGrowth('execs', execute([GUARD, 'run', '--', long]), 80);

const calls = `for round in {1..10}; do
  for call in {1..5000}; do "$0" run -- "/bin/true $round $call"; "$0" check -- "git log -$call | head" >/dev/null; done
  "$0" run -- "$1"
done`;
withServer(() => showGrowth('calls', execute(['bash', '-c', calls, GUARD, sample]), 128));

const descriptors = () => readdirSync('/proc/self/fd').length;
const children = () => readFileSync(`/proc/self/task/${process.pid}/children`, 'utf8').split(' ').length;
await run('true', setting);
const before = { descriptors: descriptors(), children: children(), time: performance.now() };
const results = await Promise.all(
  Array.from({ length: CALLS }, (_, index) =>
    run(`/bin/echo ${index} | cat; grep TracerPid /proc/self/status`, setting),
  ),
);
const seconds = ((performance.now() - before.time) / 1000).toFixed(1);
const wrong = results.filter(({ stdout, exitCode }, index) => exitCode !== 0 || !stdout.startsWith(`${index}\n`));
const processes = new Set(readdirSync('/proc'));
const supervisors = new Set(
  results.map(({ stdout }) => stdout.split('\t')[1] ?? '').filter((pid) => processes.has(pid)),
);
show(`wrong results of ${CALLS} calls at once`, wrong.length, 0, `${seconds} s`);
show('children left, zombies included', children() - before.children, 0);
show('supervisors kept warm', supervisors.size, SLOT_COUNT);
show('descriptors left', descriptors() - before.descriptors, 0);

/** The output holds ten pairs of lines, each printed by `sample`. */
function showGrowth(unit: string, output: string, limit: number): void {
  const samples = output.trim().split('\n').map(Number);
  const megabytes = samples.filter((_, index) => index % 2 === 0).map((kilobytes) => Math.round(kilobytes / 1024));
  show(`resident MB over 100,000 ${unit}`, Math.max(...megabytes), limit, megabytes.join(' '));
  show('MB gained in the second half', Math.max(...megabytes.slice(5)) - Math.max(...megabytes.slice(0, 5)), 3);
  show("growth of the supervisor's descriptor table", (samples.at(-1) ?? 0) - (samples[1] ?? 0), 0);
}
