import type { Execution, Report } from './model.ts';
import { standingOf } from './phrases.ts';

interface Slice {
  readonly exec: Execution;
  readonly parent?: Slice;
  /** Whole microseconds, so that no rounding makes neighbours overlap. */
  readonly start: number;
  readonly end: number;
  lane: number;
  /** When the last child that is drawn inside it ends. */
  busyUntil: number;
}

/** The Trace Event Format, which ui.perfetto.dev and chrome://tracing open. */
export function* perfettoLines(report: Report): Generator<string> {
  const name = `guard: ${report.command[0] ?? 'run'}`;
  yield '{"displayTimeUnit":"ms","traceEvents":[';
  yield JSON.stringify({ ph: 'M', pid: 1, name: 'process_name', args: { name } });
  let lanes = 0;
  for (const { exec, start, end, lane } of inLanes(report)) {
    const { program, command, path, cwd, pid, status, refusal, outcome } = exec;
    const track = { pid: 1, tid: lane + 1 };
    if (lane === lanes) {
      yield `,${JSON.stringify({ ph: 'M', ...track, name: 'thread_name', args: { name: `lane ${++lanes}` } })}`;
    }
    const shape = refusal
      ? { ph: 'i', s: 't', name: `refused: ${program}` }
      : { ph: 'X', dur: end - start, name: program };
    const args = { command, path, cwd, pid, status, outcome, ...refusal };
    yield `,${JSON.stringify({ ...shape, ...track, ts: start, cat: standingOf(exec), args })}`;
  }
  yield ']}';
}

/**
 * Slices on one track must nest. A child is drawn inside its parent where it fits, and otherwise takes a free lane, so
 * a build has about as many tracks as jobs, and not one for each process.
 */
function inLanes({ execs, duration }: Report): Slice[] {
  const slices: Slice[] = [];
  for (const exec of execs) {
    const start = Math.round(exec.start * 1000);
    const end = exec.refusal ? start : Math.round((exec.end ?? duration) * 1000);
    slices.push({ exec, parent: slices[exec.parent ?? -1], start, end, lane: -1, busyUntil: start });
  }
  const byStart = slices.toSorted((a, b) => a.start - b.start);
  const byLatestEnd = slices.toSorted((a, b) => b.end - a.end);
  const owners: Slice[] = [];
  const free: number[] = [];
  for (const slice of byStart) {
    for (let over = byLatestEnd.at(-1); over && over.end < slice.start; over = byLatestEnd.at(-1)) {
      if (owners[over.lane] === over) free.push(over.lane);
      byLatestEnd.pop();
    }
    const { parent } = slice;
    if (parent && parent.busyUntil <= slice.start && slice.end <= parent.end) {
      slice.lane = parent.lane;
      parent.busyUntil = slice.end;
    } else {
      slice.lane = free.pop() ?? owners.length;
      owners[slice.lane] = slice;
    }
  }
  return byStart;
}
