import { expect, test } from 'vitest';
import { check, recommended } from '../../src/index.ts';
import { exampleProject } from './example-project.ts';

/** One test for each command, given one to a line under what the guard must answer. */
export function guardCases(
  id: string,
  cases: { deny?: string; ask?: string; quiet?: string },
  options = exampleProject(),
) {
  for (const [expected, lines] of Object.entries(cases)) {
    const commands = lines.trim().split(/\n\s*/);
    test.each(commands)(`${id}, ${expected}: %s`, (command) => {
      const decisions = check(command, recommended, options)
        .reasons.filter((reason) => reason.id === id)
        .map(({ decision }) => decision);
      expect(decisions[0] ?? 'quiet').toBe(expected);
    });
  }
}
