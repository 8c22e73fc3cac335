import { loadReport } from '../../src/views/report/load.ts';

export const START = { type: 'start', version: 1, decision: 'delegate', findings: [], command: 'make', time: 1000 };
export const END = { type: 'end', exitCode: 0, refused: 0, time: 2000 };
export const REFUSED = { status: 'denied', refused: true, refusal: { id: 'rule', why: 'it is bad', instead: 'stop' } };

/** An exec record that has a process of its own, and starts `id` milliseconds into the run. */
export function exec(id: number, argv: string[], more: object = {}) {
  const place = { id, pid: id + 100, ppid: 1, path: `/usr/bin/${argv[0]}`, cwd: '/repo', time: 1000 + id };
  return { type: 'exec', ...place, argv, status: 'open', refused: false, ...more };
}

export const jsonLines = (records: object[]) => records.map((record) => `${JSON.stringify(record)}\n`).join('');
export const load = (text: string, env = {}) => loadReport(Buffer.from(text), env);
export const reportOf = (...execs: object[]) => load(jsonLines([START, ...execs, END]));
