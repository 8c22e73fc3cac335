import type { Environment } from '../../analysis/types.ts';
import { Masker } from '../../host/mask.ts';
import { printable, printableArgv } from '../../host/terminal-text.ts';
import type { Refusal } from '../../prediction/types.ts';
import { baseName } from '../../programs/paths.ts';
import { Recent } from '../../programs/recent.ts';
import type { Execution, Prediction, RefusalGroup, Report } from './model.ts';
import { plural } from './phrases.ts';
import { type Lines, readLines } from './read.ts';
import type { Line } from './schema.ts';
import { buildTree, type TreeNode } from './tree.ts';

const MAX_SHOWN_ANCESTORS = 6;
const UNEXPLAINED: Refusal = {
  id: 'refused',
  why: 'the report gives no reason',
  instead: 'see the guard: line in the log',
};

/** Every text of a report passes through this. It is masked again, since anyone can have written the file. */
class Cleaner {
  readonly #masker: Masker;
  readonly #texts = new Recent<string>(1024);

  constructor(env: Environment) {
    this.#masker = new Masker(env);
  }

  text(text: string): string {
    return this.#texts.get(text, () => printable(this.#masker.text(text)));
  }

  argv(argv: readonly string[]): string {
    return printableArgv(this.#masker.argv(argv));
  }

  command(command: string | readonly string[]): string[] {
    if (typeof command !== 'string') return [this.argv(command)];
    return this.#masker.text(command).trimEnd().replaceAll('\t', '    ').split('\n').map(printable);
  }

  refusal({ id, why, instead }: Refusal): Refusal {
    return { id: this.text(id), why: this.text(why), instead: this.text(instead) };
  }
}

/** Reads a `--report` file. The values of secret variables in `env` are masked too. */
export function loadReport(bytes: Uint8Array, env: Environment = {}): Report {
  const lines = readLines(bytes);
  const { start, rest } = lines;
  const clean = new Cleaner(env);
  const end = rest.find((line) => line.type === 'end');
  const elapsed = (time = 0): number => Math.max(0, Math.round((time - (start.time ?? time)) * 1000) / 1000);
  const predictionOf = new Map<number | undefined, number>(
    start.prediction.flatMap(({ invocations }, index) => invocations.map((id) => [id, index] as const)),
  );

  const execs = buildTree(rest).map((node): Execution => {
    const { line, parent, depth, descendants, exit } = node;
    return {
      program: programOf(node, clean),
      command: clean.argv(line.argv),
      path: clean.text(line.path),
      cwd: clean.text(line.cwd),
      pid: line.pid,
      status: line.status,
      refusal: line.refused ? clean.refusal(line.refusal ?? UNEXPLAINED) : undefined,
      parent: parent?.index,
      depth,
      descendants,
      prediction: predictionOf.get(line.invocation),
      start: elapsed(line.time),
      end: exit && Math.max(elapsed(exit.time), elapsed(line.time)),
      outcome: node.successor ? `became ${programOf(node.successor, clean)}` : exit && showEnding(exit),
    };
  });

  return {
    command: start.command === undefined ? [] : clean.command(start.command),
    cwd: start.cwd && clean.text(start.cwd),
    mode: start.mode && clean.text(start.mode),
    decision: start.decision,
    outcome: !end ? 'unfinished' : end.timedOut ? 'timed out' : showEnding(end),
    duration: rest.reduce((latest, { time }) => Math.max(latest, elapsed(time)), 0),
    execs,
    refusals: [...obstaclesOf(start, clean), ...groupRefusals(execs)],
    prediction: tally(start, execs, clean),
    holes: start.findings.map(({ kind, message, origin }) =>
      clean.text(`${message || kind}${origin === undefined ? '' : ` (in ${origin})`}`),
    ),
    notes: notesOn(lines, end).map((note) => clean.text(note)),
  };
}

function programOf({ line }: TreeNode, clean: Cleaner): string {
  return baseName(clean.text(line.path));
}

function showEnding({ exitCode, signal }: Pick<Partial<Line<'end'>>, 'exitCode' | 'signal'>): string {
  return typeof exitCode === 'number' ? `exit ${exitCode}` : `signal ${signal ?? 'unknown'}`;
}

function obstaclesOf({ obstacles }: Line<'start'>, clean: Cleaner): RefusalGroup[] {
  return obstacles.map(({ id, command, message, instead }) => ({
    ...clean.refusal({ id, why: message, instead }),
    command: clean.text(command),
    under: [],
    count: 1,
  }));
}

function groupRefusals(execs: readonly Execution[]): RefusalGroup[] {
  const groups = new Map<string, RefusalGroup>();
  for (const [index, exec] of execs.entries()) {
    const { refusal, command } = exec;
    if (!refusal) continue;
    const key = `${refusal.id}\n${command}`;
    const group = groups.get(key) ?? { ...refusal, command, under: ancestorsOf(exec, execs), exec: index, count: 0 };
    group.count++;
    groups.set(key, group);
  }
  return [...groups.values()];
}

function ancestorsOf({ parent }: Execution, execs: readonly Execution[]): string[] {
  const programs: string[] = [];
  for (let exec = execs[parent ?? -1]; exec; exec = execs[exec.parent ?? -1]) {
    if (programs.length === MAX_SHOWN_ANCESTORS) return ['…', ...programs];
    programs.unshift(exec.program);
  }
  return programs;
}

function tally({ prediction }: Line<'start'>, execs: readonly Execution[], clean: Cleaner): Prediction[] {
  const rows = prediction.map(({ argv, scope, origin }) => ({
    command: clean.text(argv.join(' ')),
    scope: clean.text(scope),
    origin: origin && clean.text(origin),
    count: 0,
  }));
  for (const exec of execs) {
    const row = rows[exec.prediction ?? -1];
    if (row) row.count++;
  }
  return rows;
}

function notesOn({ rest, unknown, cutLine }: Lines, end: Line<'end'> | undefined): string[] {
  return [
    cutLine !== undefined && `The report is cut off in line ${cutLine}, which is left out.`,
    unknown.length > 0 && `Left out: ${plural(unknown.length, 'record')} of unknown type, from line ${unknown[0]} on.`,
    !end && 'The report is incomplete: the run had not ended, or guard was killed.',
    end?.survivors && 'Background jobs outlived the command.',
    end?.nested && 'An outer guard supervised this command, and has its execs.',
    ...rest.map((line) => line.type === 'notice' && line.message),
  ].filter((note) => typeof note === 'string');
}
