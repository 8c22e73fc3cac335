import { existsSync } from 'node:fs';
import { expect, test } from 'vitest';
import { applySwitches } from '../../../src/host/controls/switches.ts';
import { controlSpace } from '../../support/controls.ts';

const OFF = { name: 'git-hard-reset', level: 'off' } as const;

test.each([
  ['toml', '# only a note\n', '# only a note\n\n[guards]\ngit-hard-reset = "off"\n'],
  [
    'toml',
    '\ufeff[guards] # mine\r\n# why\r\ngit-hard-reset = "ask" # for now\r\n',
    '\ufeff[guards] # mine\r\n# why\r\ngit-hard-reset = "off" # for now\r\n',
  ],
  ['toml', 'guards = { fs-home = "ask" } # a\n', 'guards = { fs-home = "ask", git-hard-reset = "off" } # a\n'],
  [
    'toml',
    '[[rules]] # mine\ndecision = "deny"\ncommand = "x"\n',
    '[[rules]] # mine\ndecision = "deny"\ncommand = "x"\n\n[guards]\ngit-hard-reset = "off"\n',
  ],
  [
    'json',
    '{\n  // mine\n  "version": 1\n}\n',
    '{\n  // mine\n  "version": 1,\n  "guards": {\n    "git-hard-reset": "off"\n  }\n}\n',
  ],
])('keeps the rest of config.%s: %j', async (extension, before, after) => {
  const { env, put, config, text, check } = controlSpace();
  put(config(`config.${extension}`), before);
  await applySwitches(env, [OFF]);
  expect(text(config(`config.${extension}`))).toBe(after);
  expect((await check('git reset --hard')).decision).toBe('delegate');
});

test('leaves a faulty file alone, and names the line', async () => {
  const { env, put, config, text } = controlSpace();
  put(config('config.toml'), 'version = 1\nguard = 1\n');
  await expect(applySwitches(env, [OFF])).rejects.toThrow(/config.toml:2: unknown key/);
  expect(text(config('config.toml'))).toBe('version = 1\nguard = 1\n');
});

test('makes no change of a batch in which one is declined', async () => {
  const { env, cwd, config } = controlSpace();
  await expect(applySwitches(env, [OFF, { ...OFF, root: cwd }])).rejects.toThrow(/a project can only tighten/);
  expect(existsSync(config('config.toml'))).toBe(false);
});

test('the commands set a level for the user or a project', async () => {
  const { guard, check, read } = controlSpace();
  const decision = async () => (await check('git rebase main')).decision;
  await guard(['guards', 'disable', 'git-history-rewrite']);
  expect(await decision()).toBe('delegate');
  await guard(['guards', 'enable', 'git-history-rewrite', '--user']);
  expect(await decision()).toBe('ask');
  await guard(['guards', 'enable', 'git-history-rewrite', '--level', 'deny', '--project', '.']);
  expect(await decision()).toBe('deny');
  expect(read('.guard/project.toml')).toBe('version = 1\n\n[guards]\ngit-history-rewrite = "deny"\n');
  expect((await guard(['guards', 'disable', 'git-history-rewrite'])).stdout).toContain('holds it at deny');
  expect((await guard(['guards', 'disable', 'self-protection'])).stderr).toContain('has no switch');
});

test("enable-guards overrules the user's switch with no trust, and an unknown name only warns", async () => {
  const { env, guard } = controlSpace({ '.guard/project.toml': 'enable-guards = ["git-hard-reset", "later"]\n' });
  await applySwitches(env, [OFF]);
  expect(await guard(['check', '--', 'git reset --hard'])).toMatchObject({
    exitCode: 1,
    stderr: expect.stringMatching(/^guard: warning: .*project.toml: .*no built-in guard is named 'later'\n$/),
  });
});
