import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { workspace } from '../support/workspace.ts';

test('lists the pages, and prints one whole', async () => {
  const { guard } = workspace();
  expect((await guard(['docs'])).stdout).toMatch(/^run +Running a command$/m);
  expect((await guard(['docs', 'guards'])).stdout).toBe(readFileSync('docs/guards.md', 'utf8'));
});

test('reads nothing outside the manual', async () => {
  const { exitCode, stderr } = await workspace().guard(['docs', '../README']);
  expect([exitCode, stderr]).toEqual([2, expect.stringContaining('the topics are')]);
});
