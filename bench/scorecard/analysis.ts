import { analyze } from '../../src/analysis/analyze.ts';
import { type Figure, median, none, readCorpus, share } from './section.ts';

const CORPORA = ['agent', 'one-liners', 'ci', 'bash-spec', 'reports'];
const MAX_FINDINGS = 0.007;
const MAX_MEDIAN_MS = 0.15;

/** Holes, crashes and speed of the analysis alone, with no environment or files. Nothing is run. */
export function measure(corpus: string): Figure[] {
  const crashes: string[] = [];
  const figures = CORPORA.map((name): Figure => {
    const rows = readCorpus(corpus, `${name}.jsonl`);
    const cases = rows.flatMap(({ command }) => {
      try {
        const [finding] = analyze(command).findings;
        return finding ? [`${finding.kind}: ${JSON.stringify(command)}`] : [];
      } catch (error) {
        crashes.push(`${error}: ${JSON.stringify(command)}`);
        return [];
      }
    });
    const figure = { name: `${name}.jsonl: commands with a finding`, value: share(cases.length, rows.length), cases };
    const met = cases.length <= MAX_FINDINGS * rows.length;
    return name === 'agent' ? { ...figure, target: ['at most 0.7%', met] } : figure;
  });
  return [...figures, none('crashes, on all corpora', crashes), ...(crashes.length > 0 ? [] : [timeAnalysis(corpus)])];
}

function timeAnalysis(corpus: string): Figure {
  const time = median(
    readCorpus(corpus, 'agent.jsonl').map(({ command }) => {
      const start = performance.now();
      analyze(command);
      return performance.now() - start;
    }),
  );
  const target = [`at most ${MAX_MEDIAN_MS} ms`, time <= MAX_MEDIAN_MS] as const;
  return { name: 'agent.jsonl: median analyze', value: `${time.toFixed(3)} ms`, target };
}
