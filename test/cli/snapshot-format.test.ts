import { readFileSync, writeFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { withoutBuiltInCaches } from '../../src/cli/snapshot-format.ts';
import { workspace } from '../support/workspace.ts';

test("a snapshot without Node's own caches is smaller, and still loads a built-in module", async () => {
  const { spawn, path } = workspace({
    'main.cjs': `require('v8').startupSnapshot.setDeserializeMainFunction(() => console.log(require('net').isIP('::1')))`,
  });
  await spawn(process.execPath, ['--snapshot-blob', 'blob', '--build-snapshot', 'main.cjs']);
  const whole = readFileSync(path('blob'));
  const trimmed = withoutBuiltInCaches(whole);
  expect(trimmed.length).toBeLessThan(whole.length - 2 ** 20);
  writeFileSync(path('blob'), trimmed);
  expect(await spawn(process.execPath, ['--snapshot-blob', 'blob'])).toMatchObject({ exitCode: 0, stdout: '6\n' });

  const otherFormat = Buffer.concat([whole, Buffer.from('more')]);
  expect(withoutBuiltInCaches(otherFormat).length).toBe(otherFormat.length);
});

test.each([0, 7, 4096])('%i zeros are left whole', (length) => {
  expect(withoutBuiltInCaches(Buffer.alloc(length))).toHaveLength(length);
});
