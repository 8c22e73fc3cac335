import { type Diagnosis, ok, problem, warning } from './diagnosis.ts';

/** The text of a file, or `undefined` when there is none. */
export type ReadFile = (path: string) => string | undefined;

/** seccomp(2): before 4.8 a tracer's changes to a call were not checked against the filter again. */
const OLDEST_KERNEL = [4, 8] as const;
const CAP_SYS_PTRACE = 1n << 19n;
const CAP_SYS_ADMIN = 1n << 21n;

/** What the kernel offers guard. A restriction that the trial run got past is not held against it. */
export function examineSystem(read: ReadFile, trialFailed: boolean): Diagnosis[] {
  const status = read('/proc/self/status') ?? '';
  const field = (name: string): string | undefined => new RegExp(`^${name}:\\s*(\\w+)`, 'm').exec(status)?.[1];
  const capabilities = BigInt(`0x${field('CapEff') ?? 0}`);
  const container = containerOf(read);
  return [
    examineKernel(read('/proc/sys/kernel/osrelease')?.trim()),
    examineYama(read('/proc/sys/kernel/yama/ptrace_scope')?.trim(), (capabilities & CAP_SYS_PTRACE) !== 0n),
    examineSeccomp(field('Seccomp'), trialFailed && field('TracerPid') === '0', container),
    ok('container', container ?? 'none detected'),
    examineTracer(field('TracerPid') ?? '0', read),
    examinePrivileges(capabilities),
  ];
}

function examineKernel(release: string | undefined): Diagnosis {
  if (release === undefined) return problem('kernel', '/proc cannot be read', 'mount -t proc proc /proc');
  if (release.endsWith('-Microsoft'))
    return problem('kernel', `${release} is WSL 1, which cannot refuse an exec`, 'wsl --set-version DISTRIBUTION 2');
  const [major = 0, minor = 0] = release.split('.').map((part) => Number.parseInt(part, 10));
  const isOld = (major - OLDEST_KERNEL[0] || minor - OLDEST_KERNEL[1]) < 0;
  const summary = `Linux ${release}`;
  return isOld ? warning('kernel', summary, `use Linux ${OLDEST_KERNEL.join('.')} or later`) : ok('kernel', summary);
}

function examineYama(scope: string | undefined, mayTraceAny: boolean): Diagnosis {
  if (scope === undefined) return ok('Yama', 'not in this kernel');
  const summary = `ptrace_scope is ${scope}`;
  if (scope === '3')
    return problem(
      'Yama',
      `${summary}, which forbids all tracing`,
      'set kernel.yama.ptrace_scope = 1 in /etc/sysctl.d and reboot',
    );
  if (scope === '2' && !mayTraceAny)
    return problem('Yama', `${summary}, which lets only root trace`, 'sudo sysctl kernel.yama.ptrace_scope=1');
  return ok('Yama', summary);
}

function examineSeccomp(mode: string | undefined, isSuspect: boolean, container: string | undefined): Diagnosis {
  if (mode === undefined && isSuspect)
    return problem('seccomp', 'not in this kernel', 'use a kernel built with CONFIG_SECCOMP_FILTER');
  if (mode !== '2') return ok('seccomp', 'no filter is in force around guard');
  if (!isSuspect) return ok('seccomp', 'a filter is in force around guard');
  const fix = container
    ? "allow ptrace, process_vm_readv and seccomp in the container's profile, as Docker's default does"
    : 'run guard outside the sandbox, or allow ptrace, process_vm_readv and seccomp in its profile';
  return problem('seccomp', 'a filter is in force around guard, and may forbid ptrace', fix);
}

function examineTracer(pid: string, read: ReadFile): Diagnosis {
  if (pid === '0') return ok('tracer', 'guard is not itself traced');
  const name = read(`/proc/${pid}/comm`)?.trim() ?? 'another program';
  const summary = `guard is traced by ${name} (pid ${pid}), and a process has one tracer`;
  return problem('tracer', summary, 'run guard doctor from a plain terminal');
}

function examinePrivileges(capabilities: bigint): Diagnosis {
  if (capabilities & CAP_SYS_PTRACE)
    return warning(
      'privileges',
      "with CAP_SYS_PTRACE a command can write to the supervisor's memory",
      'run agents as an ordinary user, or drop that capability',
    );
  const isPrivileged = (capabilities & CAP_SYS_ADMIN) !== 0n;
  return ok(
    'privileges',
    isPrivileged ? 'has CAP_SYS_ADMIN' : 'sudo and other setuid programs gain nothing under guard',
  );
}

function containerOf(read: ReadFile): string | undefined {
  if (read('/run/.containerenv') !== undefined) return 'Podman';
  if (read('/.dockerenv') !== undefined) return 'Docker';
  if (read('/proc/1/cgroup')?.includes('kubepods') || read('/proc/self/mounts')?.includes('/secrets/kubernetes.io/'))
    return 'Kubernetes';
  return read('/run/systemd/container')?.trim();
}
