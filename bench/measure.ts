import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const GUARD = fileURLToPath(new URL('../dist/bin/guard', import.meta.url));

const home = mkdtempSync(join(tmpdir(), 'guard-bench-'));
process.on('exit', () => rmSync(home, { recursive: true }));

/** The same for every side, and free of whatever would slow Node's start. */
export const setting = { cwd: home, env: { HOME: home, PATH: '/usr/bin:/bin', GUARD_SERVER: 'off' } };

export function execute([file = '', ...args]: readonly string[]): string {
  const { status, stdout, stderr } = spawnSync(file, args, { ...setting, encoding: 'utf8' });
  if (status !== 0) throw new Error(`${file} ${args.join(' ')} exited ${status}: ${stderr}`);
  return stdout;
}

/** Median milliseconds of each command. They take turns, so that a busy moment slows them all. */
export function interleave<Name extends string>(
  rounds: number,
  commands: Record<Name, readonly string[]>,
): Record<Name, number> {
  const sides = Object.entries<readonly string[]>(commands).map(([name, argv]) => ({
    name,
    argv,
    times: [] as number[],
  }));
  for (let round = -1; round < rounds; round++) {
    for (const { argv, times } of sides) {
      const start = performance.now();
      execute(argv);
      if (round >= 0) times.push(performance.now() - start);
    }
  }
  return Object.fromEntries(sides.map(({ name, times }) => [name, median(times)])) as Record<Name, number>;
}

function median(values: number[]): number {
  return values.sort((a, b) => a - b)[values.length >> 1] ?? Number.NaN;
}

/** Prints one figure beside its limit. A miss fails the script. */
export function show(name: string, value: number, limit: number, detail = ''): void {
  const isMet = value <= limit;
  if (!isMet) process.exitCode = 1;
  console.log(
    `${isMet ? 'ok  ' : 'MISS'} ${name.padEnd(44)} ${value.toFixed(2).padStart(7)} (limit ${limit})  ${detail}`,
  );
}

/** Bash that prints a line of the supervisor's /proc status, which is in kB. */
export function supervisorStatus(field: string): string {
  return `grep ${field} "/proc/$(grep TracerPid /proc/self/status | cut -f2)/status" | tr -dc '0-9\\n'`;
}
