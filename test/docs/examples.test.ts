import { mkdirSync, symlinkSync } from 'node:fs';
import { dirname } from 'node:path';
import { build, transform } from 'esbuild';
import { expect, test } from 'vitest';
import { picture } from '../../scripts/picture.ts';
import { blocksOf, PAGES, textOf } from '../support/manual.ts';
import { GUARD, workspace } from '../support/workspace.ts';

/** Other lines build images or install packages. */
const USES_GUARD = /^(echo .*\| )?(guard|guard-bash|make SHELL=guard-bash) /;
/** These wait for a person, serve until stopped, change the installation or need an earlier refusal. */
const NEEDS_MORE =
  /^guard (tui|nap|allow-once|why|mcp|serve|--snapshot|playground(?!.*--output)|log .*--(follow|blocked)|completion .*>)/;
/** A usage error, a failure of guard itself, or no such command. */
const FAULTS = [2, 125, 127];

const PROJECT = {
  '.git/HEAD': 'ref: refs/heads/main\n',
  '.npmrc': 'offline=true\naudit=false\nupdate-notifier=false\n',
  'package.json': '{ "scripts": { "test": "true" } }',
  'package-lock.json': '{ "lockfileVersion": 3, "packages": { "": {} } }',
  Makefile: 'all test:\n\t@true\n',
  'src/index.ts': '',
  'opencode.json': '{ "permission": { "bash": { "git * --no-verify*": "deny" } } }',
  'commands.jsonl': '{"command":"ls"}\n',
};

interface Example {
  command: string;
  output?: string;
}

/** In the order of the page. A `console` block shows the output, and a command's help ends in examples. */
function commandsOf(page: string): Example[] {
  const examples = blocksOf(page, 'sh', 'console', 'text').flatMap(({ language, code }): Example[] => {
    if (language === 'console')
      return [...code.matchAll(/^\$ (.*)\n((?:(?!\$ ).*\n)*)/gm)].map(([, command, output]) => ({ command, output }));
    const lines = language === 'sh' ? code : (code.split('\nExamples:\n')[1] ?? '');
    return lines.split('\n').map((line) => ({ command: line.trim() }));
  });
  return examples.filter(({ command }) => USES_GUARD.test(command) && !NEEDS_MORE.test(command));
}

const withoutIds = (text: string) => text.replace(/\b[0-9a-f]{10}\b/g, 'ID');

test.each(PAGES.filter((page) => commandsOf(page).length > 0))(
  'the commands of %s run',
  { timeout: 180_000 },
  async (page) => {
    const space = workspace(PROJECT);
    const env = { PATH: `${dirname(GUARD)}:${space.env.PATH}` };
    for (const { command, output } of commandsOf(page)) {
      const { exitCode, all } = await space.bash(command, { env, all: true });
      expect.soft(FAULTS, `${command}\n${all}`).not.toContain(exitCode);
      if (output) expect.soft(withoutIds(String(all)), command).toBe(withoutIds(output));
    }
  },
);

const code = PAGES.flatMap((page) => blocksOf(page, 'ts', 'js'));
const pathOf = (block: { code: string }) => /^\/\/ (src\/\S+)/.exec(block.code)?.[1];

test.each(code.filter((block) => !pathOf(block)))('code %# in $page gives the values shown', async (block) => {
  // `expression; // value`, with the comment on that line or the next.
  const asserting = block.code.replace(/^(.+);\s+\/\/ (['[{\d].*|true|false)$/gm, 'assert.deepEqual($1, $2);');
  const program = await transform(`import assert from 'node:assert/strict';\n${asserting}`, { loader: 'ts' });
  const space = workspace({ ...PROJECT, 'example.mjs': program.code });
  mkdirSync(space.path('node_modules'));
  symlinkSync(process.cwd(), space.path('node_modules/exec-guard'));
  expect(await space.spawn(process.execPath, ['example.mjs'])).toMatchObject({ exitCode: 0, stderr: '' });
});

test.each(code.filter(pathOf))('source file %# in $page imports what exists', async (block) => {
  const stdin = { contents: block.code, loader: 'ts', resolveDir: dirname(pathOf(block)) } as const;
  const { errors } = await build({ stdin, bundle: true, write: false, platform: 'node', packages: 'external' });
  expect(errors).toEqual([]);
});

const policies = PAGES.flatMap((page) => blocksOf(page, 'toml', 'json')).filter(
  (block) => block.language === 'toml' || block.code.includes('"permission'),
);

test.each(policies)('policy %# in $page loads', async ({ language, code }) => {
  const file = `policy.${language}`;
  const result = await workspace({ [file]: code }).guard(['check', '--policy', file, '--', 'true']);
  expect(result).toMatchObject({ exitCode: 0, stderr: '' });
});

test("the README's picture is current; if not, run `npm run picture`", () => {
  expect(withoutIds(textOf('docs/refusal.svg'))).toBe(withoutIds(picture()));
});
