import type { Environment } from '../../analysis/types.ts';
import { stateDirectory } from '../../host/directories.ts';

/** Each worker's socket has two names: the number of its slot, which callers try in order, and `pid-PID`. */
export const SLOT_COUNT = 16;
/** The second takes calls while the first supervises a long run. More join in a rush, and soon leave again. */
export const CORE_WORKERS = 2;

/** Where the user's workers listen, if anywhere. native-shims/server.c gives the same answers. */
export function serverDirectory(env: Environment): string | undefined {
  const { GUARD_SERVER: chosen, XDG_STATE_HOME, HOME } = env;
  if (chosen) return chosen.startsWith('/') ? chosen : undefined;
  return XDG_STATE_HOME?.startsWith('/') || HOME?.startsWith('/') ? `${stateDirectory(env)}/server` : undefined;
}
