import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { expect, onTestFinished, test } from 'vitest';
import { noteAsk } from '../../src/agents/approvals.ts';
import { eventually, isRunning, killAfterTest, statusOf } from '../support/processes.ts';
import { GUARD, workspace } from '../support/workspace.ts';

const denying = (command) => `[[rules]]\ndecision = "deny"\ncommand = "${command}"\n`;

async function serve(files = {}, args = [], clientOptions = {}) {
  const space = workspace(files);
  const client = new Client({ name: 'test', version: '1' }, clientOptions);
  await client.connect(
    new StdioClientTransport({ command: GUARD, args: ['mcp', ...args], cwd: space.cwd, env: space.env }),
  );
  onTestFinished(() => client.close());
  const tool = (name) => async (command, more, options) => {
    const { content, structuredContent, isError } = await client.callTool(
      { name, arguments: { command, ...more } },
      options,
    );
    return { text: content[0].text, isError, ...structuredContent };
  };
  async function pidIn(file) {
    await eventually(() => space.exists(file) && space.read(file)).toMatch(/\n/);
    return killAfterTest(Number(space.read(file)));
  }
  return { ...space, client, pidIn, bash: tool('bash'), check: tool('check') };
}

test('the bash description is short, and about the tool alone', async () => {
  const { tools } = await (await serve()).client.listTools();
  expect(tools.map(({ name }) => name)).toEqual(['bash', 'check']);
  const [{ description }] = tools;
  // No tokenizer makes a token of less than a byte.
  expect(Buffer.byteLength(description)).toBeLessThan(1000);
  expect(description).not.toMatch(/\b(git|gh|commit\w*|pull.request\w*|PRs?|push\w*|branch\w*)\b/i);
  for (const topic of [/working directory/i, /timeout/i, /output/i, /quoting/i]) expect(description).toMatch(topic);
});

test.each([
  ['the first', {}],
  ['the latest', { versionNegotiation: { mode: 'auto' } }],
])('bash gives output and status under %s handshake', async (_, options) => {
  const { bash, path } = await serve({ 'sub/a': '' }, [], options);
  expect(await bash('pwd; cat; echo oops >&2; exit 3', { cwd: 'sub' })).toMatchObject({
    text: `${path('sub')}\n[stderr]\noops\n[exit code 3]`,
    isError: false,
    exitCode: 3,
    stderr: 'oops\n',
  });
  expect((await bash('kill -TERM $$')).text).toBe('[killed by SIGTERM]');
});

test('a refusal says why, and what to do instead', async () => {
  const { bash, exists } = await serve({ 'clean.sh': 'rm -rf "$(printenv HOME)"' });
  const disguised = await bash('uname; $(rev <<<di); true');
  expect(disguised).toMatchObject({ isError: true, exitCode: 126, stdout: 'Linux\n' });
  expect(disguised.text).toMatch(/^guard: refused `id` \(unpredicted\).*Instead: /m);
  expect((await bash('touch ran; rm -rf ~')).text).toMatch(/^guard: refused `rm -rf .*\n\[exit code 126\]$/s);
  expect(exists('ran')).toBe(false);
  expect((await bash('bash clean.sh')).refusals).toEqual([expect.stringContaining('`rm -rf ')]);
  expect(exists('../home')).toBe(true);
});

test("an ask is refused, except once after a person's approval", async () => {
  const { bash, check, env } = await serve({ '.guard/project.toml': denying('uname').replace('deny', 'ask') });
  const command = 'uname -s; bash -c "$(rev <<<"m- emanu")"';
  expect((await bash(command)).text).toContain("get a person's approval");
  noteAsk(command, (await check(command)).reasons, env, '/proc/self/status');
  expect(await bash(command)).toMatchObject({ stdout: 'Linux\n', refusals: [expect.stringContaining('uname -m')] });
  expect((await bash(command)).stdout).toBe('');
});

test('long output keeps its start and its end', async () => {
  const { text, truncated } = await (await serve()).bash('seq 2000000');
  expect(truncated).toBe(true);
  expect(text).toMatch(/^1\n2\n.*bytes left out.*\n2000000\n\[exit code 0\]$/s);
  expect(text.length).toBeLessThan(16_100);
});

test('a timeout kills the whole tree, but spares the job of a command that ended', async () => {
  const { bash, pidIn } = await serve();
  await bash('sleep 60 >/dev/null 2>&1 & echo $! >job', { timeout: 2000 });
  const result = await bash('setsid sleep 60 & echo $! >pid; echo begun; wait', { timeout: 2500 });
  expect(result).toMatchObject({ text: 'begun\n[killed after 2500 ms]', timedOut: true, isError: true });
  expect(isRunning(await pidIn('pid'))).toBe(false);
  expect(Number(statusOf(await pidIn('job'), 'TracerPid'))).toBeGreaterThan(0);
});

test('cancelling ends one call, and closing ends the rest', async () => {
  const { bash, client, pidIn } = await serve();
  const controller = new AbortController();
  const calls = Promise.allSettled([
    bash('sleep 60 & echo $! >one; wait', {}, { signal: controller.signal }),
    bash('sleep 60 & echo $! >two; wait'),
  ]);
  const [one, two] = [await pidIn('one'), await pidIn('two')];
  controller.abort();
  await eventually(() => isRunning(one)).toBe(false);
  expect([(await bash('uname')).stdout, isRunning(two)]).toEqual(['Linux\n', true]);
  await client.close();
  await eventually(() => isRunning(two)).toBe(false);
  await calls;
});

test('check decides by the files as they are now, and runs nothing', async () => {
  const { check, write, exists } = await serve({ 'extra.toml': denying('date') }, ['--policy', 'extra.toml']);
  expect(await check('touch ran')).toMatchObject({ decision: 'delegate', reasons: [], findings: [] });
  expect(exists('ran')).toBe(false);
  expect((await check('date')).decision).toBe('deny');
  expect((await check('uname')).decision).toBe('allow');
  write('.guard/project.toml', denying('uname'));
  expect((await check('uname')).decision).toBe('deny');
});

test("another directory does not shed the project's rules", async () => {
  const { bash, home } = await serve({ '.guard/project.toml': denying('uname') });
  expect(await bash('uname', { cwd: home })).toMatchObject({ exitCode: 126, stdout: '' });
});

test('bad arguments and a broken policy are errors that name their cause', async () => {
  const { bash, write, exists } = await serve();
  const error = (pattern) => ({ isError: true, text: expect.stringMatching(pattern) });
  expect(await bash('ls', { cwd: 'missing' })).toMatchObject(error(/missing is not a directory/));
  expect(await bash('ls', { timeout: -1 })).toMatchObject(error(/timeout/));
  expect(await bash('ls', { workdir: '/' })).toMatchObject(error(/workdir/));
  expect(await bash('a\0b')).toMatchObject(error(/NUL/));
  expect(await bash(`: ${'x'.repeat(200_000)}`)).toMatchObject(error(/put it in a file/));
  write('.guard/project.toml', 'rules = [');
  expect(await bash('touch ran')).toMatchObject(error(/project\.toml/));
  expect(exists('ran')).toBe(false);
});

test('the server ends with its input, and does not start under a broken policy', async () => {
  const { guard } = workspace({ 'bad.toml': 'rules = [' });
  expect(await guard(['mcp'], { input: 'not JSON\n' })).toMatchObject({ exitCode: 0, stdout: '' });
  expect(await guard(['mcp', '--policy', 'bad.toml'])).toMatchObject({ exitCode: 125, stdout: '' });
});
