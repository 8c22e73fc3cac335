import fc from 'fast-check';
import { bashOracle } from '../../test/support/bash-oracle.ts';
import { generatedScript } from '../../test/support/generated-scripts.ts';
import { type Figure, none, share } from './section.ts';

const SCRIPTS = 20_000;
const SEED = 20_000;

/** Seeded scripts, each run by real Bash with programs that log their arguments. */
export function measure(): Figure[] {
  const oracle = bashOracle();
  const silent: string[] = [];
  let [execs, warned] = [0, 0];
  for (const script of fc.sample(generatedScript, { seed: SEED, numRuns: SCRIPTS })) {
    const { analysis, ran, missed } = oracle.trial(script);
    execs += ran.length;
    if (analysis.findings.length > 0) warned++;
    else if (missed.length > 0) silent.push(`${script}\n=> ${JSON.stringify(missed[0])}`);
  }
  oracle.dispose();
  return [
    none(`silent misses in ${SCRIPTS} generated scripts`, silent),
    { name: 'execs compared', value: String(execs) },
    { name: 'scripts with a finding', value: share(warned, SCRIPTS) },
  ];
}
