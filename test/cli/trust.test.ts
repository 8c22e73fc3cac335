import { expect, test } from 'vitest';
import { workspace } from '../support/workspace.ts';

test('--list, which an agent may use, trusts nothing whatever comes with it', async () => {
  const { guard } = workspace();
  expect((await guard(['trust', '.', '--list'])).exitCode).toBe(2);
  expect((await guard(['trust', '--list', '.'])).exitCode).toBe(2);
  expect(await guard(['trust', '--list'])).toMatchObject({ exitCode: 0, stdout: '' });
});
