// The cost of `guard run`: for each exec, to start, and in memory.
import { execute, GUARD, interleave, show, supervisorStatus } from './measure.ts';

const EXECS = 2000;
const ROUNDS = 7;
const WORKLOADS = {
  serial: (count: number) => `for ((i = 0; i < ${count}; i++)); do /bin/true "$i"; done`,
  'xargs -P4': (count: number) => `seq ${count} | xargs -P4 -n1 /bin/true`,
};

const bash = (source: string) => ['bash', '--norc', '-c', source];
const strace = (source: string) => [
  'strace',
  '-f',
  '--seccomp-bpf',
  '-e',
  'trace=execve',
  '-o',
  '/dev/null',
  ...bash(source),
];
const guard = (source: string) => [GUARD, 'run', '--', source];

for (const [name, workload] of Object.entries(WORKLOADS)) {
  const [many, one] = [workload(EXECS), workload(1)];
  const time = interleave(ROUNDS, {
    bash: bash(many),
    strace: strace(many),
    guard: guard(many),
    bashStart: bash(one),
    straceStart: strace(one),
    guardStart: guard(one),
  });
  // Start-up is taken off every side, and measured by itself below.
  const perExec = (side: 'bash' | 'strace' | 'guard') => ((time[side] - time[`${side}Start`]) / (EXECS - 1)) * 1000;
  const added = (side: 'strace' | 'guard') => perExec(side) - perExec('bash');
  const detail = `bare ${perExec('bash').toFixed(0)} µs, guard +${added('guard').toFixed(0)}, strace +${added('strace').toFixed(0)}`;
  show(`added per exec over strace's, ${name}`, added('guard') / added('strace'), 0.4, detail);
}

const cold = interleave(41, { node: [process.execPath, '-e', '0'], guard: guard('true') });
show(
  'guard run -- true over node -e 0',
  cold.guard / cold.node,
  2,
  `${cold.guard.toFixed(1)} ms, ${cold.node.toFixed(1)} ms`,
);

const peak = execute(guard(`${WORKLOADS.serial(EXECS)}; ${supervisorStatus('VmHWM')}`));
show("supervisor's peak resident MB", Number(peak) / 1024, 80);
