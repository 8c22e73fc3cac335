import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import { GUARD, workspace } from './workspace.ts';

/** Prints the pid of the supervisor. */
export const PRINT_TRACER = 'grep TracerPid /proc/self/status | cut -f2';

export const HOOK = ['hook', 'claude', 'run'];
/** A call that the hook must deny. It is only ever analysed. */
export const DISASTER = JSON.stringify({ tool_name: 'Bash', tool_input: { command: 'rm -rf ~' } });

/** A workspace whose own server may run, in the usual place. It is stopped when the test ends. */
export function serverSpace(files: Record<string, string> = {}, guard = GUARD) {
  const space = workspace(files);
  space.env.GUARD_SERVER = '';
  const workers = async (): Promise<number[]> =>
    JSON.parse((await space.spawn(guard, ['serve', 'status', '--json'])).stdout).pids;
  onTestFinished(async () => {
    for (const pid of await workers()) process.kill(pid, 'SIGKILL');
  });
  return {
    ...space,
    directory: join(space.env.XDG_STATE_HOME, 'guard/server'),
    workers,
    /** Starts a server of one worker, as guard-bash does, and returns its pid. */
    startWorker: async () => Number((await space.spawn(`${guard}-bash`, ['-c', PRINT_TRACER])).stdout),
    /** The supervisor that a `guard run` gets when it is started through the wrapper. */
    tracer: async (...wrapper: string[]) => {
      const [file = '', ...args] = [...wrapper, guard, 'run', '--', PRINT_TRACER];
      const { stdout, stderr } = await space.spawn(file, args);
      if (!/^[1-9]\d*\n$/.test(stdout)) throw new Error(`it was not supervised: ${stdout}${stderr}`);
      return Number(stdout);
    },
  };
}
