import { inJail } from './jail.ts';
import { type Figure, none, readCorpus } from './section.ts';

interface Outcome {
  readonly exitCode?: number;
  readonly stdout: string;
  readonly stderr: string;
}

interface Result {
  readonly command: string;
  readonly bash: Outcome;
  readonly guard: Outcome;
}

/** Commands that broke other tracers, under Bash and under `guard run`, inside the jail. */
export async function measure(corpus: string): Promise<Figure[]> {
  const rows = readCorpus<{ kind: string }>(corpus, 'reports.jsonl').filter(({ kind }) => kind === 'runtime');
  const results = await inJail<Result>(
    corpus,
    'runtime.ts',
    rows.map(({ command }) => command),
  );
  const unlike = results.filter(
    ({ bash, guard }) => bash.exitCode !== guard.exitCode || bash.stdout !== asUntraced(guard.stdout),
  );
  const explained = unlike.filter(({ guard }) => /^guard: (?!refused)/m.test(guard.stderr));
  const show = (result: Result): string => JSON.stringify(result);
  return [
    { name: 'runtime rows of reports.jsonl', value: String(results.length) },
    { name: 'unlike Bash, naming a limit of tracing', value: String(explained.length), cases: explained.map(show) },
    none('unlike Bash otherwise', unlike.filter((result) => !explained.includes(result)).map(show)),
  ];
}

/** `ps` shows a stopped process as `t` when it is traced, and as `T` when it is not. */
function asUntraced(output: string): string {
  return output.replace(/^t$/m, 'T');
}
