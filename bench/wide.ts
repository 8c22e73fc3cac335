// Every other command, on a usual input and on one ten times as large; then work that is hard on a tracer.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { END, exec, jsonLines, START } from '../test/support/reports.ts';
import { bash, execute, GUARD, guardRun, interleave, type Side, setting, show, showBeside, write } from './measure.ts';

const ROUNDS = 3;
const FACTOR = 10;

const times = <Item>(count: number, item: (index: number) => Item): Item[] =>
  Array.from({ length: count }, (_, index) => item(index));
const batch = (count: number): string => jsonLines(times(count, (n) => ({ command: `ls -d . | grep -v x${n}` })));
const script = (lines: number): string => times(lines, (n) => `[ -f f${n} ] && wc f${n}`).join('\n');

/** By name: the usual size, and the call for a size. */
const COMMANDS: Readonly<Record<string, readonly [number, (size: number) => Side]>> = {
  'check, lines': [400, (size) => [GUARD, 'check', '--', script(size)]],
  'explain, lines': [400, (size) => [GUARD, 'explain', '--', script(size)]],
  'check --batch, commands': [500, (size) => ({ argv: [GUARD, 'check', '--batch'], input: batch(size) })],
  // With the server off, as it is for the other rows, every command would start a supervisor of its own.
  'verify --batch, commands': [
    50,
    (size) => ({ argv: ['env', '-u', 'GUARD_SERVER', GUARD, 'verify', '--batch'], input: batch(size) }),
  ],
  'learn, execs': [100, (size) => [GUARD, 'learn', '--', `make -sf ${makefile(size)}`]],
  'report as text, execs': [5000, (size) => [GUARD, 'report', '--output', 'out.txt', reportFile(size)]],
  'report as HTML, execs': [5000, (size) => [GUARD, 'report', '--output', 'out.html', reportFile(size)]],
  'log, entries': [1000, (size) => withLog(size, `${GUARD} log --json >/dev/null`)],
  'tui until quit, log entries': [
    1000,
    (size) => withLog(size, `while sleep 0.02; do printf q; done | script -qec '${GUARD} tui' /dev/null`),
  ],
  'mcp, check calls': [50, (size) => ({ argv: [GUARD, 'mcp'], input: mcpCalls(size) })],
};

const WORKLOADS: Readonly<Record<string, string>> = {
  '2,000 threads': `python3 -c 'import threading
for _ in range(2000): t = threading.Thread(); t.start(); t.join()'`,
  '10,000 signals': 'trap : USR1; for ((i = 0; i < 10000; i++)); do kill -USR1 $$; done',
  '1,000 forks without exec': 'for ((i = 0; i < 1000; i++)); do (:); done',
  '5 execs of 100,000 arguments': 'for i in 1 2 3 4 5; do /bin/true {1..100000}; done',
  'rm of 10,000 files': 'rm -f {1..10000}',
};

export function measure(): void {
  for (const [name, [size, call]] of Object.entries(COMMANDS)) {
    const { usual, large } = interleave(ROUNDS, { usual: call(size), large: call(size * FACTOR) });
    show(
      `${name}: ${size * FACTOR} over ${size}`,
      large / usual,
      FACTOR,
      `${large.toFixed(0)} ms against ${usual.toFixed(0)} ms`,
    );
  }
  for (const [name, source] of Object.entries(WORKLOADS)) {
    const { guard, bare } = interleave(ROUNDS, { guard: guardRun(source), bare: bash(source) });
    showBeside(`${name}, over bare`, guard, bare);
  }
}

function makefile(execs: number): string {
  return write(`${execs}.mk`, `all:\n${times(execs, (n) => `\t/bin/true ${n}\n`).join('')}`);
}

function reportFile(execs: number): string {
  return write(`${execs}.jsonl`, jsonLines([START, ...times(execs, (n) => exec(n, ['cc', '-c', `file${n}.c`])), END]));
}

/** Runs `source` with a state directory whose log has one real entry, many times over. */
function withLog(entries: number, source: string): Side {
  const state = `state${entries}`;
  const inState = (code: string): string[] => bash(`export XDG_STATE_HOME=$PWD/${state} TERM=xterm; ${code}`);
  const file = execute(inState(`${GUARD} run -- true; ls ${state}/guard/log/*.jsonl`)).trim();
  const [entry] = readFileSync(join(setting.cwd, file), 'utf8').split('\n');
  write(file, `${entry}\n`.repeat(entries));
  return inState(source);
}

function mcpCalls(count: number): string {
  const clientInfo = { name: 'bench', version: '1' };
  const messages = [
    { id: -1, method: 'initialize', params: { protocolVersion: '2025-06-18', capabilities: {}, clientInfo } },
    { method: 'notifications/initialized' },
    ...times(count, (id) => ({
      id,
      method: 'tools/call',
      params: { name: 'check', arguments: { command: `ls d${id}` } },
    })),
  ];
  return jsonLines(messages.map((message) => ({ jsonrpc: '2.0', ...message })));
}
