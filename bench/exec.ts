// What supervision adds to each exec, beside other tracers, and the supervisor's memory.
import { bash, execute, guardRun, interleave, peer, show, supervisorStatus, works, write } from './measure.ts';

const EXECS = 2000;
const ROUNDS = 9;
const WORKLOADS = {
  serial: (count: number) => `for ((i = 0; i < ${count}; i++)); do /bin/true "$i"; done`,
  'xargs -P4': (count: number) => `seq ${count} | xargs -P4 -n1 /bin/true`,
  // Each of these names a file, so each is analysed and put to every guard.
  'serial, with a file': (count: number) => `for ((i = 0; i < ${count}; i++)); do rm -f "f$i"; done`,
};
const IS_TRACED = `grep -q 'TracerPid:.[1-9]' /proc/self/status`;

interface Tracer {
  readonly name: string;
  /** The share of its added time that guard may add. */
  readonly limit: number;
  start(source: string): string[];
}

export function measure(): void {
  const tracers = [strace(), sudo()].filter(({ name, start }) => peer(name) && works(name, start(IS_TRACED)));
  const sides = [{ name: 'bare', start: bash }, { name: 'guard', start: guardRun }, ...tracers];
  for (const [title, workload] of Object.entries(WORKLOADS)) {
    const runs = sides.flatMap(({ name, start }) => [EXECS, 1].map((count) => [name + count, start(workload(count))]));
    const time = interleave(ROUNDS, Object.fromEntries(runs));
    // Start-up is taken off every side. It has a section of its own.
    const microseconds = (name: string) => ((time[name + EXECS] - time[name + 1]) / (EXECS - 1)) * 1000;
    const added = (name: string) => microseconds(name) - microseconds('bare');
    for (const { name, limit } of tracers) {
      const detail = `+${added('guard').toFixed(0)} µs against +${added(name).toFixed(0)}, on ${microseconds('bare').toFixed(0)}`;
      show(`added per exec, ${title}, over ${name}'s`, added('guard') / added(name), limit, detail);
    }
  }
  const peak = execute(guardRun(`${WORKLOADS.serial(EXECS)}; ${supervisorStatus('VmHWM')}`));
  show("supervisor's peak resident MB", Number(peak) / 1024, 80);
}

function strace(): Tracer {
  const options = ['-f', '--seccomp-bpf', '-e', 'trace=execve', '-o', '/dev/null'];
  return { name: 'strace', limit: 0.4, start: (source) => ['strace', ...options, ...bash(source)] };
}

/** It needs root. Its rules cover the machine's own only inside a mount namespace that ends with the run. */
function sudo(): Tracer {
  const defaults = 'intercept, intercept_type=trace, !use_pty, !syslog, !pam_session, !fqdn';
  const sudoers = write('sudoers', `Defaults ${defaults}\nroot ALL=(ALL) NOPASSWD: ALL\n`);
  const script = 'mount --bind "$0" /etc/sudoers && exec sudo -n "$@"';
  const inNamespace = ['unshare', '--mount', '--propagation', 'private', 'sh', '-c', script, sudoers];
  return { name: 'sudo', limit: 0.5, start: (source) => [...inNamespace, ...bash(source)] };
}
