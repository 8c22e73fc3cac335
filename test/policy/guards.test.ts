import { describe, expect, test } from 'vitest';
import { check, recommended } from '../../src/index.ts';
import { GUARDS } from '../../src/policy/guards/index.ts';
import { exampleProject } from '../support/example-project.ts';

const project = exampleProject();
const reasonsOf = (id, command, policy = recommended) =>
  check(command, policy, project).reasons.filter((reason) => reason.id === id);

test('no two guards share an id', () => {
  expect(new Set(GUARDS.map(({ id }) => id)).size).toBe(GUARDS.length);
});

describe.each(GUARDS)('$id', ({ id, level, stops, spares }) => {
  test('has three examples of each kind', () => {
    expect(Math.min(stops.length, spares.length)).toBeGreaterThanOrEqual(3);
  });

  test.each(stops)('stops %s', (command) => {
    expect(reasonsOf(id, command).map(({ decision }) => decision)).toContain(level);
  });

  test.each(spares)('spares %s', (command) => {
    expect(reasonsOf(id, command)).toEqual([]);
  });

  test('takes the level that a policy gives it', () => {
    const at = (given) => reasonsOf(id, stops[0], { ...recommended, guards: { [id]: given } });
    expect(at('off')).toEqual([]);
    expect(at('ask')[0].decision).toBe('ask');
    expect(at('deny')[0].decision).toBe('deny');
  });
});
