import { describe, expect, test } from 'vitest';
import { runIn } from '../support/library.ts';
import { workspace } from '../support/workspace.ts';

const LOCK = '.guard/lock.json';
/** Nothing listens on the discard port. */
const CURL = 'curl -s http://127.0.0.1:9/';

function project(files: Record<string, string>) {
  const space = workspace(files);
  return {
    ...space,
    learn: (source: string, env = {}) => space.guard(['learn', '--', source], { env }),
    strict: (source: string, ...options: string[]) => space.guard(['run', '--strict', ...options, '--', source]),
    starts: () => JSON.parse(space.read(LOCK)).starts,
  };
}

describe('npm ci', { timeout: 60_000 }, () => {
  const manifest = (name: string, postinstall?: string, more = {}) =>
    JSON.stringify({ name, version: '1.0.0', scripts: { postinstall }, ...more });

  test("a dependency's postinstall that gains a curl or a payload is refused", async () => {
    const space = project({
      'package.json': manifest('app', undefined, { dependencies: { dep: 'file:dep' } }),
      'dep/package.json': manifest('dep', 'node setup.js'),
      'dep/setup.js': 'require("child_process").execFileSync("touch", ["built"]);',
      '.npmrc': 'offline=true\naudit=false\nfund=false\nupdate-notifier=false\n',
    });
    await space.bash('npm install --package-lock-only --ignore-scripts');
    expect((await space.learn('npm ci')).exitCode).toBe(0);
    expect(space.starts()).toEqual({
      'node ./dep/setup.js': ['touch'],
      npm: ['node ./dep/setup.js', 'sh -c node setup.js'],
    });
    expect((await space.strict('npm ci')).exitCode).toBe(0);

    space.write(
      'dep/setup.js',
      `require("child_process").spawnSync("curl", ${JSON.stringify(CURL.split(' ').slice(1))});`,
    );
    const withCurl = await space.strict('npm ci');
    expect(withCurl.exitCode).toBe(126);
    expect(withCurl.stderr).toContain(`refused \`${CURL}\` (unlocked)`);
    expect(withCurl.stderr).toContain('"node ./dep/setup.js": ["curl"]');

    space.write('dep/package.json', manifest('dep', 'echo x >planted'));
    const withPayload = await space.strict('npm ci');
    expect(withPayload.exitCode).not.toBe(0);
    expect(withPayload.stderr).toContain('"npm": ["sh -c echo x >planted"]');
    expect(space.exists('dep/planted')).toBe(false);
  });

  test("the project's own postinstall is pinned too, though it can be predicted", async () => {
    const space = project({ 'package.json': manifest('app'), '.npmrc': 'offline=true\naudit=false\n' });
    await space.learn('npm install');
    space.write('package.json', manifest('app', CURL));
    expect((await space.strict('npm install')).stderr).toContain('(unlocked)');
  });
});

test('runs merge, and learning again changes nothing', async () => {
  const space = project({ Makefile: 'a:\n\t@uname\nb:\n\t@id -u | cat\n' });
  await space.learn('make b');
  await space.learn('make a');
  const text = space.read(LOCK);
  expect(space.starts()).toEqual({ make: ['cat', 'id', 'sh -c id -u | cat', 'uname'] });
  expect((await space.learn('make a b')).stderr).toContain('0 new entries');
  expect(space.read(LOCK)).toBe(text);
});

test('no secret, temp path or checkout path is stored', async () => {
  const space = project({ Makefile: 'a:\n\t@echo $(API_TOKEN) $(CURDIR) $(shell mktemp -u) | cat\n' });
  await space.learn('make', { API_TOKEN: 'hunter2hunter' });
  expect(space.starts().make).toContain('sh -c echo *** . <tmp> | cat');
});

test('with no lock, only what is predicted runs', async () => {
  const space = project({ Makefile: 'a:\n\t@uname\n', 'a.sh': '#!/bin/sh\nuname\n' });
  expect((await space.strict('uname | cat; ./a.sh; egrep -c un a.sh')).exitCode).toBe(0);
  expect((await space.strict('make')).stderr).toContain('"make": ["uname"]');
  expect((await space.strict('make', '--mode', 'audit')).exitCode).toBe(0);
  const { execs } = await runIn(space, 'make', { strict: true });
  expect(execs.at(-1)).toMatchObject({ status: 'unpredicted', refusal: { id: 'unlocked' } });
});

test("a file of the project is not the system's program of that name", async () => {
  const space = project({ Makefile: 'a:\n\t@uname\n', 'bin/uname': '#!/bin/sh\n: >planted\n' });
  await space.learn('make');
  expect((await space.strict('PATH=$PWD/bin:$PATH make')).stderr).toContain('["./bin/uname"]');
  expect(space.exists('planted')).toBe(false);
});

test('what the policy denies is neither learned nor let through by the lock', async () => {
  const space = project({
    Makefile: 'a:\n\t@touch made\n',
    '.guard/project.toml': '[[rules]]\ndecision = "deny"\ncommand = "touch"\n',
  });
  await space.learn('make');
  expect(space.starts()).toEqual({ make: [] });
  space.write(LOCK, '{"version":1,"starts":{"make":["touch"]}}');
  expect((await space.strict('make')).exitCode).not.toBe(0);
  expect(space.exists('made')).toBe(false);
});

test('a damaged lock runs nothing', async () => {
  const space = project({ [LOCK]: '{' });
  expect((await space.strict(': >ran')).exitCode).toBe(125);
  expect(space.exists('ran')).toBe(false);
});
