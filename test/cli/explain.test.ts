import { expect, test } from 'vitest';
import { workspace } from '../support/workspace.ts';

test('draws each program under the one that starts it, with its scope and place', async () => {
  const { stdout } = await workspace().guard(['explain', '--', 'env make\n$(rev <<<di)']);
  expect(stdout).toMatch(/^├─ env make {2}wrapper.* 1:1-8$/m);
  expect(stdout).toMatch(/^│ {2}└─ make {2}open/m);
  expect(stdout).toMatch(/^└─ hole \(dynamic-command\).* 2:1-12$/m);
});

test('runs nothing, and prints the analysis as JSON', async () => {
  const { guard, exists } = workspace();
  const { stdout } = await guard(['explain', '--json', '--', 'touch', '$(id)']);
  expect(JSON.parse(stdout)).toMatchObject({
    invocations: [{ program: 'touch', argv: ['touch', '$(id)'] }],
    findings: [],
  });
  expect(exists('$(id)')).toBe(false);
});

test('writes no escape sequence but its own colours, and those only when asked', async () => {
  const { guard } = workspace();
  const args = ['explain', '--', "cat $'\\e[2J' >$'\\e[2J'"];
  expect((await guard(args)).stdout).not.toContain('\x1b');
  const { stdout } = await guard(args, { env: { FORCE_COLOR: '1' } });
  expect(stdout).toContain('\x1b[1mcat');
  expect(stdout).not.toContain('\x1b[2J');
});
