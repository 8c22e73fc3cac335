import { analyze } from '../analysis/analyze.ts';
import type { Analysis, Environment, Finding, Invocation } from '../analysis/types.ts';
import { hostFileSystem } from '../host/file-system.ts';
import type { Reason } from '../policy/reason.ts';
import { mergeAlike } from '../prediction/candidates.ts';
import type { Refusal } from '../prediction/types.ts';
import { showWord } from '../programs/word.ts';
import { type RunOptions, run } from './index.ts';
import type { ExecRecord } from './records.ts';

/** A prediction set beside one real run. */
export interface Verification {
  readonly command: string;
  /** As `guard run --mode audit` would exit; `null` when a signal ended the command. */
  readonly exitCode: number | null;
  /** The policy refused the command, or one of its execs. */
  readonly refused: boolean;
  /** Why the policy did not let it start. */
  readonly obstacles: readonly Reason[];
  readonly timedOut: boolean;
  readonly predicted: readonly Execution[];
  readonly open: readonly Execution[];
  /** One with no `finding` is a silent miss: nothing in the analysis warned of it. */
  readonly unpredicted: readonly Execution[];
  readonly denied: readonly Execution[];
  readonly neverRan: readonly IdlePrediction[];
}

export interface Execution {
  readonly path: string;
  readonly argv: readonly string[];
  /** How many execs were exactly like this. */
  count: number;
  readonly invocation?: number;
  readonly finding?: Finding;
  readonly refusal?: Refusal;
}

export interface IdlePrediction extends Pick<Invocation, 'reach' | 'span' | 'origin'> {
  readonly invocation: number;
  readonly argv: readonly string[];
}

export type VerifyOptions = Omit<RunOptions, 'mode' | 'onExec' | 'buffer'> & { cwd: string; env: Environment };

/** Runs the command in audit mode. */
export async function verify(command: string, options: VerifyOptions): Promise<Verification> {
  const analysis = options.analysis ?? analyze(command, { cwd: options.cwd, env: options.env, fs: hostFileSystem() });
  const executions = new Map<string, [ExecRecord['status'], Execution]>();
  const onExec = ({ status, path, argv, invocation, finding, refusal }: ExecRecord): void => {
    const key = JSON.stringify([status, invocation, path, argv]);
    const entry = executions.get(key) ?? [status, { path, argv, count: 0, invocation, finding, refusal }];
    entry[1].count++;
    executions.set(key, entry);
  };
  const { exitCode, timedOut, refused, obstacles } = await run(command, {
    ...options,
    analysis,
    mode: 'audit',
    buffer: false,
    onExec,
  });
  const having = (wanted: ExecRecord['status']): Execution[] =>
    [...executions.values()].flatMap(([status, execution]) => (status === wanted ? [execution] : []));
  const predicted = having('predicted');
  const denied = having('denied');
  const neverRan = findIdle(analysis, [...predicted, ...denied]);
  const outcome = { command, exitCode, timedOut, refused: refused > 0, obstacles };
  return { ...outcome, predicted, open: having('open'), unpredicted: having('unpredicted'), denied, neverRan };
}

/** An exec is credited to the first invocation that it fits, so those that are alike share their execs out. */
function findIdle({ invocations }: Analysis, executions: readonly Execution[]): IdlePrediction[] {
  const runs = new Map<number | undefined, number>();
  for (const { invocation, count } of executions) runs.set(invocation, (runs.get(invocation) ?? 0) + count);
  const order = { always: 0, maybe: 1, never: 2 };
  return mergeAlike(invocations.filter(({ kind, remote, implied }) => kind === 'program' && !remote && !implied))
    .flatMap(({ invocations: alike }) => {
      const total = alike.reduce((sum, { id }) => sum + (runs.get(id) ?? 0), 0);
      return alike.toSorted((a, b) => order[a.reach] - order[b.reach]).slice(total);
    })
    .sort((a, b) => a.id - b.id)
    .map(({ id, argv, reach, span, origin }) => ({ invocation: id, argv: argv.map(showWord), reach, span, origin }));
}
