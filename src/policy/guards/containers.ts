import type { Invocation } from '../../analysis/types.ts';
import { parentOf } from './flows.ts';
import type { Scene } from './guard.ts';
import { listOf, setOf } from './names.ts';

export const CONTAINER_RUNTIMES = listOf('docker podman nerdctl');
const SHARING = setOf('--volume --mount --volumes-from --privileged --device');

/** Whether the new container that an invocation runs in, if any, shares files with this machine. */
export function containerOf(invocation: Invocation, { analysis }: Scene): 'shared' | 'sealed' | undefined {
  let host: Invocation | undefined = invocation;
  while (host?.remote) host = parentOf(host, analysis);
  if (!host || host === invocation || !CONTAINER_RUNTIMES.includes(host.program)) return undefined;
  if (!host.subcommands.includes('run') || host.subcommands.includes('compose')) return undefined;
  return host.options.some(({ name }) => SHARING.has(name)) ? 'shared' : 'sealed';
}
