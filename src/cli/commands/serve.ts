import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { setTimeout as sleep } from 'node:timers/promises';
import { ownProgram } from '../../agents/own-programs.ts';
import { attempt } from '../../host/regular-file.ts';
import { printable } from '../../host/terminal-text.ts';
import { readProc } from '../../supervisor/proc.ts';
import { readInterleaved } from '../arguments.ts';
import { type Caller, UsageError } from '../command.ts';
import { commands } from '../commands.ts';
import { readDuration } from '../duration.ts';
import { CORE_WORKERS, serverDirectory } from '../server/directory.ts';
import { dismissWorkers, listWorkers } from '../server/slot.ts';

export const help = `
Usage: guard serve [--idle DURATION]
       guard serve status [--json]
       guard serve stop

Starts warm supervisors in the background, and returns once they are ready. guard run, guard check,
guard-bash and hooks then answer without starting Node. The last two start a server by themselves.

Options:
  --idle DURATION   leave after this long without a call (default 10m)
  --json            print {"running","directory","pids"}

status exits 0 when a server is running, and 1 when none is.
stop lets running commands and their background jobs finish, still supervised.
GUARD_SERVER=off turns the server off, and GUARD_SERVER=/DIRECTORY moves its sockets.

Examples:
  guard serve --idle 1h
  guard serve status
`;

const WARM_UP_ROUNDS = 20;
const STOP_PATIENCE_MILLISECONDS = 1000;

export async function main(args: readonly string[], caller: Caller): Promise<number> {
  const { options, words } = readInterleaved(args, { idle: 'value', json: 'flag' });
  const [action = 'start', extra] = words;
  if (extra !== undefined || !['start', 'status', 'stop'].includes(action)) {
    throw new UsageError(`expected status, stop or nothing, not '${words.join(' ')}'`);
  }
  const idle = options.idle === undefined ? undefined : readDuration('--idle', options.idle);
  const directory = serverDirectory(caller.env);
  if (action === 'start') await start(directory, idle, caller);
  const hasStopped = action === 'stop' && directory !== undefined && (await stop(directory));

  const pids = directory ? listWorkers(directory) : [];
  const running = pids.length > 0;
  const absence = hasStopped ? 'stopped' : 'not running';
  const summary = running ? `running: pid ${pids.join(', ')}, in ${printable(directory ?? '')}` : absence;
  caller.out(`${options.json ? JSON.stringify({ running, directory, pids }) : summary}\n`);
  return action === 'status' && !running ? 1 : 0;
}

async function start(directory: string | undefined, idle: number | undefined, { env }: Caller): Promise<void> {
  if (!directory) throw new Error('there is no place for a server: GUARD_SERVER is off, or HOME is not set');
  const missing = Math.max(CORE_WORKERS - listWorkers(directory).length, 0);
  const args = [`--node=${process.execPath}`, 'standby', ...(idle === undefined ? [] : [String(idle)])];
  const startOne = (): Promise<unknown[]> =>
    once(spawn(ownProgram('guard'), args, { env, stdio: ['ignore', 'ignore', 'inherit'] }), 'exit');
  const endings = await Promise.all(Array.from({ length: missing }, startOne));
  if (endings.some(([code]) => code !== 0)) {
    throw new Error(
      `cannot start a server: ${directory} must be writable, and guard must be untraced and free of limits on CPU time, memory and file size`,
    );
  }
  if (missing > 0) attempt(() => warmUp(directory));
}

/** V8 compiles what it has seen run, so the first real calls would otherwise take twice as long. */
function warmUp(directory: string): void {
  const home = mkdtempSync(`${tmpdir()}/guard-`);
  const env = { HOME: home, PATH: '/usr/bin:/bin', GUARD_SERVER: directory };
  for (let round = 0; round < WARM_UP_ROUNDS; round++) {
    for (const [name, { server, warmUp }] of Object.entries(commands)) {
      if (server === 'uses' && warmUp) spawnSync(ownProgram('guard'), [name, ...warmUp], { cwd: home, env });
    }
  }
  rmSync(home, { recursive: true });
}

/** Waits for the idle workers to go. False when there was no server. */
async function stop(directory: string): Promise<boolean> {
  const pids = listWorkers(directory);
  dismissWorkers(directory);
  const isAlive = (pid: number): boolean => Boolean(readProc(`${pid}/cmdline`));
  for (const end = Date.now() + STOP_PATIENCE_MILLISECONDS; pids.some(isAlive) && Date.now() < end; ) await sleep(10);
  return pids.length > 0;
}
