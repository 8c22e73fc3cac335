import { dispatch } from './dispatch.ts';
import { processCaller } from './process-caller.ts';

/** Where native-shims/node.c leaves the launcher's socket. */
const LAUNCHER_SOCKET = 3;

/** The entry of the bundle. Resolves to the exit code of this process. */
export async function main(args: readonly string[]): Promise<number> {
  if (args[0] !== '--launched') return dispatch(args, processCaller());
  const { Launcher } = await import('../supervisor/launcher.ts');
  const { launchedCaller } = await import('./launched-caller.ts');
  const launcher = new Launcher(LAUNCHER_SOCKET);
  const code = await dispatch(launcher.argv.slice(1).map(String), launchedCaller(launcher));
  launcher.exit(code);
  return code;
}
