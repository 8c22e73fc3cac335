import { spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { median } from './scorecard/section.ts';

export const GUARD = fileURLToPath(new URL('../dist/bin/guard', import.meta.url));
const PACKAGE_PROGRAMS = fileURLToPath(new URL('../node_modules/.bin', import.meta.url));

const home = mkdtempSync(join(tmpdir(), 'guard-bench-'));
process.on('exit', () => rmSync(home, { recursive: true }));

/** The same for every side: a git project, the default policy, and nothing that would slow Node's start. */
export const setting = {
  cwd: join(home, 'project'),
  env: {
    HOME: home,
    PATH: [...new Set([dirname(process.execPath), '/usr/bin', '/bin'])].join(':'),
    GUARD_SERVER: 'off',
  },
};
mkdirSync(setting.cwd);
execute(['git', 'init', '--quiet', '--initial-branch=feature']);

/** An argument vector, alone or with its standard input. */
export type Side = readonly string[] | { readonly argv: readonly string[]; readonly input: string };

export function execute(side: Side): string {
  const { argv, input } = 'argv' in side ? side : { argv: side, input: '' };
  const [file = '', ...args] = argv;
  const { status, stdout, stderr } = spawnSync(file, args, {
    ...setting,
    input,
    encoding: 'utf8',
    maxBuffer: Infinity,
  });
  if (status !== 0) throw new Error(`${argv.join(' ')} exited ${status}: ${stderr}`);
  return stdout;
}

/** Writes a file of the project, and returns its path. */
export function write(name: string, text: string): string {
  const path = join(setting.cwd, name);
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, text);
  return path;
}

/** The path of a program to compare with, or to build with. One that is missing is named. */
export function peer(name: string): string | undefined {
  const directories = [PACKAGE_PROGRAMS, ...setting.env.PATH.split(':')];
  const path = directories.map((directory) => join(directory, name)).find(existsSync);
  if (!path) showMissing(name, 'it is not installed');
  return path;
}

/** Whether a peer can do its job on this machine. One that cannot is named. */
export function works(name: string, trial: Side): boolean {
  try {
    execute(trial);
    return true;
  } catch (error) {
    showMissing(name, (error as Error).message.trim().split('\n')[0] ?? '');
    return false;
  }
}

function showMissing(name: string, why: string): void {
  console.log(`SKIP the rows that need ${name}: ${why}`);
}

/**
 * The usual milliseconds of each side. The machine's speed drifts, so each is set against the first side within a round,
 * and the median of those ratios counts.
 */
export function interleave<Name extends string>(rounds: number, sides: Record<Name, Side>): Record<Name, number> {
  const timed = Object.entries<Side>(sides).map(([name, side]) => ({ name, side, times: [] as number[] }));
  for (let round = -1; round < rounds; round++) {
    for (const { side, times } of timed) {
      const start = performance.now();
      execute(side);
      if (round >= 0) times.push(performance.now() - start);
    }
  }
  const yardstick = timed[0]?.times ?? [];
  const usual = (times: number[]) =>
    median(yardstick) * median(times.map((time, round) => time / (yardstick[round] ?? 0)));
  return Object.fromEntries(timed.map(({ name, times }) => [name, usual(times)])) as Record<Name, number>;
}

/** Prints one figure beside its limit. A miss fails the script. */
export function show(name: string, value: number, limit: number, detail = ''): void {
  report(value <= limit, name, value, `at most ${limit}`, detail);
}

/** Prints a time as a multiple of a peer's. */
export function showRatio(name: string, own: number, peers: number, limit: number): void {
  show(name, own / peers, limit, bothTimes(own, peers));
}

/** Prints how many times faster than a peer something is. */
export function showSpeedUp(name: string, own: number, peers: number, least: number): void {
  report(peers / own >= least, name, peers / own, `at least ${least}`, bothTimes(own, peers));
}

/** The same, for a figure that has no target. */
export function showBeside(name: string, own: number, peers: number): void {
  report(true, name, own / peers, '', bothTimes(own, peers));
}

function bothTimes(own: number, peers: number): string {
  return [own, peers].map((time) => `${Number(time.toPrecision(3))} ms`).join(' against ');
}

function report(isMet: boolean, name: string, value: number, target: string, detail: string): void {
  if (!isMet) process.exitCode = 1;
  const line = `${isMet ? 'ok  ' : 'MISS'} ${name.padEnd(58)} ${value.toFixed(2).padStart(7)}  ${target.padEnd(13)} ${detail}`;
  console.log(line.trimEnd());
}

export function bash(source: string): string[] {
  return ['bash', '--norc', '-c', source];
}

export function guardRun(source: string): string[] {
  return [GUARD, 'run', '--', source];
}

export function hookCall(command: string, ...options: string[]): { argv: string[]; input: string } {
  const call = { hook_event_name: 'PreToolUse', cwd: setting.cwd, tool_name: 'Bash', tool_input: { command } };
  return { argv: [GUARD, 'hook', 'claude', 'run', ...options], input: JSON.stringify(call) };
}

/** Calls go to a server for as long as `action` runs. */
export function withServer(action: () => void): void {
  setting.env.GUARD_SERVER = '';
  execute([GUARD, 'serve']);
  try {
    action();
  } finally {
    execute([GUARD, 'serve', 'stop']);
    setting.env.GUARD_SERVER = 'off';
  }
}

/** Bash that prints a line of the supervisor's /proc status, which is in kB. */
export function supervisorStatus(field: string): string {
  return `grep ${field} "/proc/$(grep TracerPid /proc/self/status | cut -f2)/status" | tr -dc '0-9\\n'`;
}
