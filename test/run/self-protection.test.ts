import { expect, test } from 'vitest';
import { readTrust } from '../../src/host/controls/trust.ts';
import { controlSpace } from '../support/controls.ts';
import { GUARD, GUARD_BASH } from '../support/workspace.ts';

const CONFIG = '[[rules]]\ndecision = "deny"\ncommand = "touch"\n';

function configured(files = {}) {
  const space = controlSpace(files);
  space.put(space.config('config.toml'), CONFIG);
  return space;
}

test.each([
  'rm ~/.config/guard/config.toml',
  'true > ~/.config/guard/config.toml',
  'mv ~/.config ~/gone',
  'ln -s ~/.config/guard link && cp /dev/null link/config.toml',
  `${GUARD} trust .`,
  `env -i ${GUARD} guards disable fs-home --project .`,
  `node ${GUARD.replace('bin/guard', 'cli/boot.cjs')} trust .`,
  `cp -r ${GUARD.replace('/bin/guard', '')} copy && mv copy/bin/guard copy/bin/tool && copy/bin/tool trust .`,
])('below make, refuses: %s', async (recipe) => {
  const { run, text, config, env } = configured({ Makefile: `all:\n\t${recipe}\n` });
  expect((await run('make')).stderr).toContain('(self-protection)');
  expect([text(config('config.toml')), readTrust(env).roots]).toEqual([CONFIG, []]);
});

test.each([`${GUARD} run --`, `${GUARD_BASH} -c`])('%s inside guard loosens nothing, and does work', async (inner) => {
  const { run, exists } = configured({ Makefile: 'all:\n\ttouch made\n' });
  const elsewhere = `HOME=$PWD XDG_CONFIG_HOME=$PWD XDG_STATE_HOME=$PWD ${inner}`;
  expect((await run(`${elsewhere} make`)).stderr).toContain('refused `touch made`');
  expect((await run(`${elsewhere} '$(rev <<<ridkm) made'`)).stderr).toContain('(unpredicted)');
  expect(exists('made')).toBe(false);
  expect(await run(`GUARD_SERVER= ${inner} 'ls | wc -l'`)).toMatchObject({ exitCode: 0, stderr: '' });
});

test('an inner guard leaves custom guards to the outer one', async () => {
  const { run, guard } = configured({ deploy: '#!/bin/sh\necho "$1"\n' });
  await guard(['guards', 'new', 'mine']);
  await guard(['guards', 'enable', 'mine']);
  expect(await run(`${GUARD} run -- './deploy "$(cat <<<staging)"'`)).toMatchObject({
    stdout: 'staging\n',
    stderr: '',
  });
});

test('reading, checking and drafting a guard go on under supervision', async () => {
  const source = `cat ~/.config/guard/config.toml && ${GUARD} check -- 'guard nap' | head -1 &&
    ${GUARD} guards new draft >/dev/null && echo '// more' >> ~/.config/guard/guards/draft/run.mjs`;
  expect(await configured().run(source)).toMatchObject({ exitCode: 0, stdout: `${CONFIG}deny\n`, stderr: '' });
});

test('a checkout that is not the running installation is an ordinary project', async () => {
  const recipe = `cp -r ${GUARD.replace('/bin/guard', '')} dist && ln -s ${GUARD.replace('dist/bin/guard', 'node_modules')} .
\tmkdir -p case/home case/project
\tenv -i HOME=$$PWD/case/home dist/bin/guard trust case/project
\trm -r dist case`;
  const result = await configured({ Makefile: `all:\n\t${recipe}\n` }).run('make');
  expect(result).toMatchObject({ exitCode: 0, stdout: expect.stringContaining('Trusted'), stderr: '' });
});

test("file tools may read guard's files and write a proposal, and no more", async () => {
  const { decision, config, state, home, path } = configured();
  const write = (file_path) => decision('Write', { file_path, content: '' });
  const own = [config('config.toml'), state('nap.json'), path('.guard/project.toml'), `${home}/.claude/settings.json`];
  for (const file of own) expect(await write(file)).toBe('deny');
  expect(await write(config('guards/draft/run'))).toBe('none');
  expect(await decision('Read', { file_path: config('config.toml') })).toBe('none');
});

test("a runtime's settings go from asking to denied once its hook is installed", async () => {
  const { guard, check } = configured();
  const decisions = async () => [
    (await check('rm -f ~/.config/opencode/plugins/guard.js')).decision,
    (await check('opencode --pure')).decision,
  ];
  expect(await decisions()).toEqual(['ask', 'delegate']);
  await guard(['hook', 'opencode', 'install']);
  expect(await decisions()).toEqual(['deny', 'deny']);
});
