import { analyze } from '../../src/analysis/analyze.ts';
import type { AnalyzeOptions } from '../../src/analysis/types.ts';
import { showWord } from '../../src/programs/word.ts';

export const HOST: AnalyzeOptions = { cwd: '/repo', env: { HOME: '/home/dev', PATH: '/usr/bin' } };

/** The programs predicted to run, each as its words joined by `|`. */
export function programs(source: string, options: AnalyzeOptions = HOST) {
  return analyze(source, options)
    .invocations.filter(({ kind, reach }) => kind === 'program' && reach !== 'never')
    .map(({ argv }) => argv.map(showWord).join('|'));
}

export function findings(source: string, options: AnalyzeOptions = HOST) {
  return [...new Set(analyze(source, options).findings.map(({ kind }) => kind))];
}
