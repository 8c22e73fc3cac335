import { ExitCode } from '../run/exit-codes.ts';
import type { Launcher } from '../supervisor/launcher.ts';
import type { Caller } from './command.ts';
import { asksForHelp, dispatch } from './dispatch.ts';
import { processCaller } from './process-caller.ts';

/** Where native-shims/node.c leaves the launcher's socket. */
const LAUNCHER_SOCKET = 3;

interface Completion {
  /** For this process to exit with. */
  readonly code: number;
  /** The code that has been compiled by now is worth caching. */
  readonly didRealWork: boolean;
}

/** The entry of the bundle. */
export async function main(args: readonly string[]): Promise<Completion> {
  if (args[0] !== '--launched') return complete(args, processCaller());
  const { Launcher } = await import('../supervisor/launcher.ts');
  const launcher = new Launcher(LAUNCHER_SOCKET);
  const worker = launcher.serverDirectory && (await import('./server/worker.ts')).enlist(launcher);
  if (!worker) return answer(launcher);
  await worker.serve(launcher, answer);
  // By now the install may hold another version, which this one's code cache would pass for.
  return { code: 0, didRealWork: false };
}

async function answer(launcher: Launcher): Promise<Completion> {
  const { launchedCaller } = await import('./launched-caller.ts');
  const completion = await complete(launcher.argv.slice(1).map(String), launchedCaller(launcher));
  launcher.exit(completion.code);
  return completion;
}

/** For snapshot.ts. */
export function loadWarmUp(): Promise<typeof import('./warm-up.ts')> {
  return import('./warm-up.ts');
}

async function complete(args: readonly string[], caller: Caller): Promise<Completion> {
  const code = await dispatch(args, caller);
  const isHelp = args[0] === 'help' || asksForHelp(args.slice(1));
  return { code, didRealWork: code !== ExitCode.usage && code !== ExitCode.failed && !isHelp };
}
