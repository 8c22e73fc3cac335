import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { check, recommended } from '../../src/index.ts';
import { GUARDS } from '../../src/policy/guards/index.ts';
import { stricter } from '../../src/policy/policy.ts';
import { exampleProject } from '../support/example-project.ts';
import { EQUIVALENT, HIDING, rewritesFrom } from '../support/rewrites.ts';

const project = exampleProject();
const decisionOf = (command) => check(command, recommended, project).decision;
const rewrite = (command, names) => names.reduce((text, name) => EQUIVALENT[name](text), command);
const eachAlone = Object.keys(EQUIVALENT).map((name) => [[name]]);

describe.each(GUARDS)('$id', ({ stops }) => {
  test.each(stops)('no equivalent rewrite softens %s', (command) => {
    const original = decisionOf(command);
    const property = fc.property(rewritesFrom(EQUIVALENT, 3), (names) => {
      const rewritten = rewrite(command, names);
      const decision = decisionOf(rewritten);
      expect(decision, rewritten).toBe(stricter(decision, original));
    });
    fc.assert(property, {
      seed: command.length,
      numRuns: eachAlone.length + 10,
      examples: eachAlone,
      includeErrorInReport: true,
    });
  });

  test.each(stops)('hiding a value of %s does not get it allowed', (command) => {
    for (const hide of Object.values(HIDING)) {
      const property = fc.property(rewritesFrom(EQUIVALENT, 2), (names) => {
        const rewritten = rewrite(hide(command), names);
        expect(decisionOf(rewritten), rewritten).not.toBe('allow');
      });
      fc.assert(property, { seed: command.length, numRuns: 2, includeErrorInReport: true });
    }
  });
});
