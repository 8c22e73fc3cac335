import { Errno } from './constants.ts';
import { readProc, statusField } from './proc.ts';

/** Names the cause of a failed `PTRACE_SEIZE`. */
export function whyPtraceFailed(errno: number): string {
  if (errno === Errno.ENOSYS) return 'this kernel, sandbox or CPU emulator does not implement it';
  const tracer = statusField('self', 'TracerPid');
  if (tracer)
    return `guard is itself traced by ${readProc(`${tracer}/comm`)?.trim()} (pid ${tracer}), and a process has one tracer`;
  const yamaScope = Number(readProc('sys/kernel/yama/ptrace_scope'));
  if (yamaScope >= 2) return `kernel.yama.ptrace_scope is ${yamaScope}, and guard needs 0 or 1`;
  if (statusField('self', 'Seccomp')) return 'the seccomp profile of a container or sandbox around guard forbids it';
  return `the kernel refused with errno ${errno}, which suggests an SELinux or AppArmor policy`;
}
