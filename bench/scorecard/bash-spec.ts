import { availableParallelism } from 'node:os';
import type { Execution, Verification } from '../../src/run/verify.ts';
import { inJail } from './jail.ts';
import { type Figure, none, readCorpus, share } from './section.ts';

const MIN_PREDICTED = 0.98;

type Result = Verification | { command: string; error: string };

/** Cases of Bash's semantics, run in audit mode inside the jail. `ONLY=REGEXP` picks cases by file or title. */
export async function measure(corpus: string): Promise<Figure[]> {
  const only = new RegExp(process.env.ONLY ?? '');
  const rows = readCorpus<{ source: string; title: string }>(corpus, 'bash-spec.jsonl');
  const titles = new Map(rows.map(({ source, title, command }) => [command, `${source.split('/').at(-1)}: ${title}`]));
  const commands = rows.map(({ command }) => command).filter((command) => only.test(titles.get(command) ?? ''));
  const jails = availableParallelism();
  const shares = Array.from({ length: jails }, (_, jail) => commands.filter((_, index) => index % jails === jail));
  const results = (await Promise.all(shares.map((some) => inJail<Result>(corpus, 'bash-spec.ts', some)))).flat();

  const describe = (command: string, notes: readonly string[]): string =>
    [`== ${titles.get(command)}`, command, ...notes.map((note) => `-> ${note}`)].join('\n');
  const missesOf = ({ command, unpredicted }: Verification): string => describe(command, unpredicted.map(showMiss));
  const verified = results.filter((result) => 'predicted' in result);
  const starting = verified.filter(
    ({ predicted, open, unpredicted }) => predicted.length + open.length + unpredicted.length > 0,
  );
  const missed = starting.filter(({ unpredicted }) => unpredicted.length > 0);
  const silent = missed.filter(({ unpredicted }) => unpredicted.some(({ finding }) => !finding));
  const refused = verified.filter((result) => result.refused).map(({ command }) => describe(command, []));
  const whole = starting.length - missed.length;
  return [
    { name: 'cases run', value: String(results.length) },
    none(
      'cases that guard failed on',
      results.flatMap((each) => ('error' in each ? [describe(each.command, [each.error])] : [])),
    ),
    none('cases with a refusal, though no policy applies', refused),
    none('cases with a silent miss', silent.map(missesOf)),
    {
      name: 'fully predicted, of those that start a program',
      value: share(whole, starting.length),
      target: ['at least 98%', whole >= MIN_PREDICTED * starting.length],
      cases: missed.filter((result) => !silent.includes(result)).map(missesOf),
    },
  ];
}

function showMiss({ argv, finding }: Execution): string {
  return `${JSON.stringify(argv)} ${finding ? `(${finding.kind}: ${finding.message})` : 'SILENT'}`;
}
