import type { Invocation } from '../../analysis/types.ts';
import { parentOf } from './flows.ts';
import type { Scene } from './guard.ts';
import { listOf } from './names.ts';
import { has } from './options.ts';

export const CONTAINER_RUNTIMES = listOf('docker podman nerdctl');
const SHARING = listOf('--volume --mount --volumes-from --privileged --device');

/** Whether the new container that an invocation runs in, if any, shares files with this machine. */
export function containerOf(invocation: Invocation, { analysis }: Scene): 'shared' | 'sealed' | undefined {
  let host: Invocation | undefined = invocation;
  while (host?.remote) host = parentOf(host, analysis);
  if (!host || host === invocation || !CONTAINER_RUNTIMES.includes(host.program)) return undefined;
  if (!host.subcommands.includes('run') || host.subcommands.includes('compose')) return undefined;
  return has(host, ...SHARING) ? 'shared' : 'sealed';
}
