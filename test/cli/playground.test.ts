import { once } from 'node:events';
import { expect, onTestFinished, test } from 'vitest';
import { workspace } from '../support/workspace.ts';

test('it serves the page, and nothing else, on loopback', async () => {
  const space = workspace({ secret: 'x' });
  const server = space.guard(['playground']);
  onTestFinished(() => void server.kill());
  const address = String(await once(server.stdout, 'data')).trim();
  expect(address).toMatch(/^http:\/\/127\.0\.0\.1:\d+\/$/);

  await space.guard(['playground', '--output', 'page.html']);
  expect(await (await fetch(address)).text()).toBe(space.read('page.html'));
  expect((await fetch(`${address}secret`)).status).toBe(404);

  const second = await space.guard(['playground', '--port', new URL(address).port]);
  expect(second).toMatchObject({ exitCode: 125, stderr: expect.stringContaining('address already in use') });
});

test('a bad port is a usage error', async () => {
  const { exitCode, stderr } = await workspace().guard(['playground', '--port', '70000']);
  expect({ exitCode, stderr }).toEqual({ exitCode: 2, stderr: expect.stringContaining('up to 65535') });
});
