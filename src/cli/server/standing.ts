// A worker reads files, writes the log and runs custom guards for its caller, with its own rights and view of the
// system. So it serves only a caller whose rights and view are the same.
import { inodeOf, readLink } from '../../supervisor/files.ts';
import { readProc } from '../../supervisor/proc.ts';

const STATUS_LINES = /^(?:Umask|TracerPid|Uid|Gid|Groups|Cap(?:Prm|Eff|Bnd)|NoNewPrivs|Seccomp(?:_filters)?):.*/gm;
const NAMESPACES = ['mnt', 'user', 'pid', 'pid_for_children', 'net'];
/** One caller's limit on any of these would be a limit on the sum of all later calls, or would cut their reports short. */
const BINDING_LIMIT = /^Max (?:(?:cpu time|file size|data size|address space) +\d|open files +\d{1,2} )/m;

/** Credentials, confinement, tracer, namespaces and root, as text to compare. */
export function standingOf(pid: number): string | undefined {
  const status = readProc(`${pid}/status`)?.match(STATUS_LINES);
  const root = inodeOf(`/proc/${pid}/root`);
  if (!status || !root) return undefined;
  const namespaces = NAMESPACES.map((name) => readLink(`/proc/${pid}/ns/${name}`));
  return [...status, ...namespaces, root.id, root.mount, securityLabelOf(pid)].join('\n');
}

/** This process's standing, unless it must not outlive its call. */
export function standingToStay(launcherPid: number): string | undefined {
  // Such a launcher has a container or a sandbox to itself, which should end with it.
  if (launcherPid <= 2 || BINDING_LIMIT.test(readProc('self/limits') ?? '')) return undefined;
  const standing = standingOf(process.pid);
  return standing?.includes('TracerPid:\t0\n') && standing === standingOf(launcherPid) ? standing : undefined;
}

let hasSecurityLabels: boolean | undefined;

/** Under SELinux or AppArmor. A failing read is slow, so it is tried once. */
function securityLabelOf(pid: number): string | undefined {
  hasSecurityLabels ??= readProc('self/attr/current') !== undefined;
  return hasSecurityLabels ? readProc(`${pid}/attr/current`) : undefined;
}
