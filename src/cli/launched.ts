import { Launcher } from '../supervisor/launcher.ts';
import { type Completion, complete } from './dispatch.ts';
import { launchedCaller } from './launched-caller.ts';

/** Where native-shims/node.c leaves the launcher's socket. */
const LAUNCHER_SOCKET = 3;

/** Answers the launcher that started this process, and then, as a worker of the server, any others. */
export async function answerLauncher(): Promise<Completion> {
  const launcher = new Launcher(LAUNCHER_SOCKET);
  const worker = launcher.serverDirectory && (await import('./server/worker.ts')).enlist(launcher);
  if (!worker) return answer(launcher);
  await worker.serve(launcher, answer);
  // By now the install may hold another version, which this one's code cache would pass for.
  return { code: 0, didRealWork: false };
}

async function answer(launcher: Launcher): Promise<Completion> {
  const completion = await complete(launcher.argv.slice(1).map(String), launchedCaller(launcher));
  launcher.exit(completion.code);
  return completion;
}
