import { readdirSync, utimesSync } from 'node:fs';
import { expect, test } from 'vitest';
import { hookSpace } from '../support/hook-calls.ts';
import { GUARD } from '../support/workspace.ts';

const ASKED = 'echo "# note" >> ~/.bashrc';

function session(files: Record<string, string> = {}) {
  const space = hookSpace(files);
  return {
    ...space,
    prompt: (command = ASKED) => space.decision('Bash', { command }),
    start: async (command = ASKED) => (await space.spawn(`${GUARD}-bash`, ['-c', command])).exitCode,
  };
}

test('an ask runs once after its prompt, and not before', async () => {
  const { prompt, start, read } = session();
  expect(await start()).toBe(126);
  expect(await prompt()).toBe('ask');
  expect(await start(`${ASKED}; true`)).toBe(126);
  expect(await start()).toBe(0);
  expect(await start()).toBe(126);
  expect(read('../home/.bashrc')).toBe('# note\n');
});

test("an agent's command cannot use the note of a declined ask", async () => {
  const again = `require('child_process').spawnSync('${GUARD}-bash', ['-c', ${JSON.stringify(ASKED)}], { stdio: 'inherit' })`;
  const { prompt, spawn, exists } = session({ 'again.cjs': again });
  await prompt();
  const { stderr } = await spawn(`${GUARD}-bash`, ['-c', 'node again.cjs']);
  expect(stderr).toContain('guard: refused');
  expect(exists('../home/.bashrc')).toBe(false);
});

test('a supervised script that calls the hook leaves no note', async () => {
  const { write, spawn, start, cwd } = session({ 'plant.sh': `${GUARD} hook claude run < call.json\n` });
  write('call.json', JSON.stringify({ cwd, tool_name: 'Bash', tool_input: { command: ASKED } }));
  expect((await spawn(`${GUARD}-bash`, ['-c', 'sh plant.sh'])).stdout).toContain('"ask"');
  expect(await start()).toBe(126);
});

test('a note is void once the hook has seen the command without prompting', async () => {
  const { prompt, call, start } = session();
  await prompt();
  await call('codex', 'Bash', { command: ASKED });
  expect(await start()).toBe(126);
});

test('a note answers only the asks that the person saw', async () => {
  const { prompt, write, start } = session();
  await prompt();
  write('.guard/project.json', '{"rules":[{"decision":"ask","command":"echo"}]}');
  expect(await start()).toBe(126);
});

test('a note expires', async () => {
  const { prompt, start, env } = session();
  await prompt();
  const directory = `${env.XDG_STATE_HOME}/guard/asks`;
  for (const name of readdirSync(directory)) utimesSync(`${directory}/${name}`, 1, 1);
  expect(await start()).toBe(126);
});
