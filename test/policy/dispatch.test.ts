import { expect, test } from 'vitest';
import { analyze, recommended } from '../../src/index.ts';
import { compile } from '../../src/policy/compile.ts';
import { GUARDS } from '../../src/policy/guards/index.ts';
import { sceneOf } from '../../src/policy/scene.ts';
import { exampleProject } from '../support/example-project.ts';
import { HIDING } from '../support/rewrites.ts';

const project = exampleProject();
const { dispatch } = compile(recommended);
const idsFor = (program, ...effects) => dispatch.guardsFor({ program, effects }).map(({ guard }) => guard.id);

test('a guard is found by a program or by an effect', () => {
  expect(idsFor('ls')).not.toContain('sys-power');
  expect(idsFor('init')).toContain('sys-power');
  expect(idsFor('ls', 'fs:read', 'system:power')).toContain('sys-power');
});

test("guards come once each, in the catalogue's order", () => {
  const ids = idsFor('git', 'network', 'fs:delete', 'fs:write');
  expect(ids).toEqual(GUARDS.map(({ id }) => id).filter((id) => ids.includes(id)));
});

test('no guard that names effects is left out where it would match', () => {
  const examples = GUARDS.flatMap(({ stops, spares }) => [...stops, ...spares]);
  const commands = examples.flatMap((command) => [command, ...Object.values(HIDING).map((hide) => hide(command))]);
  const missed = commands.flatMap((command) => {
    const scene = sceneOf(analyze(command, project), project);
    return scene.analysis.invocations.flatMap((invocation) => {
      const asked = idsFor(invocation.program, ...invocation.effects);
      const others = GUARDS.filter(({ id, effects }) => effects && !asked.includes(id));
      return others.filter((guard) => guard.test(invocation, scene) !== 'no').map(({ id }) => `${id}: ${command}`);
    });
  });
  expect(missed).toEqual([]);
});
